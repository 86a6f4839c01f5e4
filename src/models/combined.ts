import type { Batch } from '../candidates/batch.ts';
import { FEATURES, featureIndex } from '../candidates/features.ts';
import { softmax } from './scalars.ts';

/** What tells which model to trust. Both have weighed the other features already, on far more data. */
const SCALARS = ['logPrior', 'logPruner', 'hasVector', 'lowerCase', 'otherNames', 'numbersInText'];
const SCALAR_COLUMNS = Int32Array.from(SCALARS, featureIndex);

const OPINION = ['logProbability', 'probability', 'inGroup', 'inOtherGroups'];

/** The columns of `stackingRows`. */
export const STACKING_FEATURES = [
  ...SCALARS,
  ...['ncel', 'factorGraph'].flatMap((model) => OPINION.map((name) => `${model}/${name}`)),
];

/**
 * Gives a row of `STACKING_FEATURES` for each used slot: a few of the candidate's features, what each model
 * thinks of it, and what each thinks of the same entity in the rest of the document.
 */
export function stackingRows(batch: Batch, ncel: Float32Array, factorGraph: Float32Array): Float32Array {
  const { slots, counts, features } = batch;
  const width = STACKING_FEATURES.length;
  const rows = new Float32Array(counts.reduce((sum, count) => sum + count, 0) * width);
  for (let m = 0, at = 0; m < batch.mentions; m++) {
    for (let place = m * slots; place < m * slots + counts[m]; place++, at += width) {
      for (let i = 0; i < SCALARS.length; i++)
        rows[at + i] = features[place * FEATURES.length + SCALAR_COLUMNS[i]];
    }
  }
  for (const [i, scores] of [ncel, factorGraph].entries()) {
    let at = SCALARS.length + i * OPINION.length;
    for (let d = 0; d + 1 < batch.documentStarts.length; d++) at = writeOpinions(batch, d, scores, rows, at);
  }
  return rows;
}

/** Spreads one score for each used slot over [mentions, slots]. */
export function bySlot({ mentions, slots, counts }: Batch, scores: Float32Array): Float32Array {
  const spread = new Float32Array(mentions * slots);
  for (let m = 0, row = 0; m < mentions; m++) {
    for (let slot = 0; slot < counts[m]; slot++) spread[m * slots + slot] = scores[row++];
  }
  return spread;
}

/** Writes a document's opinions from `start` on, and gives the start of the next document's. */
function writeOpinions(
  batch: Batch,
  document: number,
  scores: Float32Array,
  rows: Float32Array,
  start: number,
): number {
  const { slots, counts, groups, entities, documentStarts } = batch;
  const width = STACKING_FEATURES.length;
  const entityRows = batch.entityVectors.length / batch.dim;
  const probabilities = new Float32Array(slots);
  const groupSizes = new Map<number, number>();
  const inDocument = new Map<number, number>();
  const inGroup = new Map<number, number>();
  const [from, to] = [documentStarts[document], documentStarts[document + 1]];
  let at = start;
  for (let m = from; m < to; m++) {
    const total = softmax(scores, m * slots, counts[m], probabilities);
    add(groupSizes, groups[m], 1);
    for (let slot = 0, place = m * slots; slot < counts[m]; slot++, place++, at += width) {
      rows[at] = Math.max(-3, (scores[place] - total) / 4);
      rows[at + 1] = probabilities[slot];
      add(inDocument, entities[place], probabilities[slot]);
      add(inGroup, groups[m] * entityRows + entities[place], probabilities[slot]);
    }
  }
  at = start;
  for (let m = from; m < to; m++) {
    for (let place = m * slots; place < m * slots + counts[m]; place++, at += width) {
      const own = inGroup.get(groups[m] * entityRows + entities[place]) as number;
      rows[at + 2] = own / (groupSizes.get(groups[m]) as number);
      rows[at + 3] = Math.tanh((inDocument.get(entities[place]) as number) - own);
    }
  }
  return at;
}

function add(sums: Map<number, number>, key: number, value: number): void {
  sums.set(key, (sums.get(key) ?? 0) + value);
}
