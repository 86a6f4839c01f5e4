import { type Batch, CONTEXT_WORDS } from '../candidates/batch.ts';
import { FEATURES, featureIndex } from '../candidates/features.ts';
import { type Random, seededRandom } from '../random.ts';
import type { Labelled } from './learning/labelled.ts';

export const DIM = 8;
export const SLOTS = 4;
const TOPICS = 8;
const ENTITIES = 1 + 6 * TOPICS;
const WORDS = 30;

const topicOf = (entity: number) => (entity - 1) % TOPICS;

function unitVectors(rows: number, random: Random, lean = 0) {
  const vectors = new Float32Array(rows * DIM);
  for (let row = 1; row < rows; row++) {
    const vector = Array.from({ length: DIM }, (_, i) => random() - 0.5 + (i === topicOf(row) ? lean : 0));
    vectors.set(
      vector.map((value) => value / Math.hypot(...vector)),
      row * DIM,
    );
  }
  return vectors;
}

/** Entities of one topic have like vectors and link to each other. It is the same for every batch. */
function world() {
  const random = seededRandom(0);
  const rows = Array.from({ length: ENTITIES }, (_, a) =>
    [...Array(ENTITIES).keys()].filter((b) => a > 0 && b > 0 && a !== b && topicOf(a) === topicOf(b)),
  );
  return {
    entityVectors: unitVectors(ENTITIES, random, 1.5),
    senseVectors: unitVectors(ENTITIES, random, 1.5),
    wordVectors: unitVectors(WORDS, random),
    pageRank: {
      starts: Int32Array.from({ length: ENTITIES + 1 }, (_, a) => rows.slice(0, a).flat().length),
      columns: Int32Array.from(rows.flat()),
      values: Float32Array.from(rows.flatMap((row, a) => row.map((b) => 0.05 + (a * b) / 50_000))),
    },
  };
}

const WORLD = world();

export function setFeature(batch: Batch, mention: number, slot: number, name: string, value: number) {
  batch.features[(mention * batch.slots + slot) * FEATURES.length + featureIndex(name)] = value;
}

/**
 * Documents of the given lengths, each made from its own seed, with a planted rule: the right entities of a
 * document share a topic. The prior points at the right one for about half of the mentions, and is even for
 * the others, which only their neighbours can settle.
 */
export function plantedDocuments(lengths: number[], firstSeed = 1): Labelled {
  const mentions = lengths.reduce((sum, length) => sum + length, 0);
  const batch: Batch = {
    ...WORLD,
    mentions,
    slots: SLOTS,
    dim: DIM,
    documentStarts: new Int32Array(lengths.length + 1),
    counts: new Int32Array(mentions),
    groups: Int32Array.from({ length: mentions }, (_, m) => m),
    entities: new Int32Array(mentions * SLOTS),
    features: new Float32Array(mentions * SLOTS * FEATURES.length),
    context: new Int32Array(mentions * CONTEXT_WORDS),
    mentionVectors: new Float32Array(mentions * DIM),
  };
  const labels = new Int32Array(mentions);
  let m = 0;
  for (const [d, length] of lengths.entries()) {
    const random = seededRandom(firstSeed + d);
    const below = (limit: number) => Math.floor(random() * limit);
    const topic = below(TOPICS);
    for (let i = 0; i < length; i++, m++) {
      const count = random() < 0.05 ? 0 : 2 + below(SLOTS - 1);
      const clear = random() < 0.5;
      batch.counts[m] = count;
      labels[m] = count ? below(count) : -1;
      if (i > 0 && random() < 0.1) batch.groups[m] = batch.groups[m - 1];
      const shift = below(TOPICS - 1);
      for (let slot = 0; slot < count; slot++) {
        const right = slot === labels[m];
        const own = right ? topic : (topic + 1 + ((shift + slot) % (TOPICS - 1))) % TOPICS;
        batch.entities[m * SLOTS + slot] = 1 + own + TOPICS * below(6);
        const prior = clear ? (right ? 0.9 : 0.1 / (count - 1)) : 1 / count;
        for (const name of ['prior', 'relativeTermFrequency']) setFeature(batch, m, slot, name, prior);
        for (const name of ['editSimilarity', 'documentSimilarity'])
          setFeature(batch, m, slot, name, random());
      }
      for (let w = 0; w < CONTEXT_WORDS; w++) batch.context[m * CONTEXT_WORDS + w] = below(WORDS);
      batch.mentionVectors.set(unitVectors(2, random).subarray(DIM), m * DIM);
    }
    batch.documentStarts[d + 1] = m;
  }
  return { batch, labels, weights: new Float32Array(mentions).fill(1) };
}

/** Makes a mention one that a person has linked to an entity. */
export function decide(batch: Batch, mention: number, entity: number) {
  batch.counts[mention] = 1;
  batch.entities.fill(0, mention * SLOTS, (mention + 1) * SLOTS)[mention * SLOTS] = entity;
  batch.features.fill(0, mention * SLOTS * FEATURES.length, (mention + 1) * SLOTS * FEATURES.length);
  for (const name of ['fixed', 'prior', 'relativeTermFrequency']) setFeature(batch, mention, 0, name, 1);
}

export function accuracyOf({ batch, labels }: Labelled, scores: Float32Array) {
  const linked = [...labels.keys()].filter((m) => labels[m] >= 0);
  const right = linked.filter((m) => {
    const row = [...scores.subarray(m * SLOTS, m * SLOTS + batch.counts[m])];
    return row.indexOf(Math.max(...row)) === labels[m];
  });
  return right.length / linked.length;
}

export function largestGap(a: ArrayLike<number>, b: ArrayLike<number>) {
  if (a.length !== b.length) throw new Error(`Lengths differ: ${a.length} and ${b.length}.`);
  return Array.from(a).reduce((gap, value, i) => Math.max(gap, Math.abs(value - b[i])), 0);
}
