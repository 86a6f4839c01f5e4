import type { Batch } from '../candidates/batch.ts';
import { tally } from '../maps.ts';
import { softmax } from '../vectors/softmax.ts';

const OPINION = ['logProbability', 'inGroup'];

/** The columns of `stackingRows`. Both models have weighed the scalar features already, on far more data. */
export const STACKING_FEATURES = ['ncel', 'factorGraph'].flatMap((model) =>
  OPINION.map((name) => `${model}/${name}`),
);

/**
 * Gives a row of `STACKING_FEATURES` for each used slot: what each model thinks of the candidate, and of the
 * same entity over all the mentions that share its name.
 */
export function stackingRows(batch: Batch, ncel: Float32Array, factorGraph: Float32Array): Float32Array {
  const rows = new Float32Array(
    batch.counts.reduce((sum, count) => sum + count, 0) * STACKING_FEATURES.length,
  );
  for (const [i, scores] of [ncel, factorGraph].entries()) {
    let at = i * OPINION.length;
    for (let d = 0; d + 1 < batch.documentStarts.length; d++) at = writeOpinions(batch, d, scores, rows, at);
  }
  return rows;
}

/**
 * Spreads the stacker's score for each used slot over [mentions, slots]. It only ranks, so each mention's
 * scores are shifted to NCEL's level, which tells how much better they are than "none of these".
 */
export function atLevelOf(
  ncel: Float32Array,
  { mentions, slots, counts }: Batch,
  stacked: Float32Array,
): Float32Array {
  const scores = new Float32Array(mentions * slots);
  const unused = new Float32Array(slots);
  for (let m = 0, row = 0; m < mentions; m++) {
    const shift = softmax(ncel, m * slots, counts[m], unused) - softmax(stacked, row, counts[m], unused);
    for (let slot = 0; slot < counts[m]; slot++) scores[m * slots + slot] = stacked[row++] + shift;
  }
  return scores;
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
  const inGroup = new Map<number, number>();
  const [from, to] = [documentStarts[document], documentStarts[document + 1]];
  let at = start;
  for (let m = from; m < to; m++) {
    const total = softmax(scores, m * slots, counts[m], probabilities);
    tally(groupSizes, groups[m]);
    for (let slot = 0, place = m * slots; slot < counts[m]; slot++, place++, at += width) {
      rows[at] = Math.max(-3, (scores[place] - total) / 4);
      tally(inGroup, groups[m] * entityRows + entities[place], probabilities[slot]);
    }
  }
  at = start;
  for (let m = from; m < to; m++) {
    const size = groupSizes.get(groups[m]) as number;
    for (let place = m * slots; place < m * slots + counts[m]; place++, at += width) {
      rows[at + 1] = (inGroup.get(groups[m] * entityRows + entities[place]) as number) / size;
    }
  }
  return at;
}
