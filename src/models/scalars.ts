import type { Batch } from '../candidates/batch.ts';
import { FEATURES, featureIndex } from '../candidates/features.ts';

export const FEATURE_NAMES: readonly string[] = FEATURES.map((feature) => feature.name);

/** Gives [mentions, slots, columns]: some of the scalar features of a run of mentions. */
export function selectFeatures(
  batch: Batch,
  range: { from: number; to: number },
  columns: Int32Array,
): Float32Array {
  const { slots, counts, features } = batch;
  const selected = new Float32Array((range.to - range.from) * slots * columns.length);
  for (let m = range.from; m < range.to; m++) {
    for (let slot = 0; slot < counts[m]; slot++) {
      const row = (m * slots + slot) * FEATURES.length;
      const at = ((m - range.from) * slots + slot) * columns.length;
      for (let i = 0; i < columns.length; i++) selected[at + i] = features[row + columns[i]];
    }
  }
  return selected;
}

/** Gives 1 for each mention of a run that a person has linked to its one candidate. */
export function decidedMentions(batch: Batch, from = 0, to = batch.mentions): Uint8Array {
  const fixed = featureIndex('fixed');
  return new Uint8Array(to - from).map(
    (_, m) => batch.features[(from + m) * batch.slots * FEATURES.length + fixed],
  );
}

/** Writes the softmax of `sharpness` times `count` scores to `into`, and gives the log of its denominator. */
export function softmax(
  scores: Float32Array,
  at: number,
  count: number,
  into: Float32Array | number[],
  sharpness = 1,
): number {
  let best = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < count; i++) best = Math.max(best, scores[at + i]);
  let sum = 0;
  for (let i = 0; i < count; i++) {
    into[i] = Math.exp(sharpness * (scores[at + i] - best));
    sum += into[i];
  }
  for (let i = 0; i < count; i++) into[i] /= sum;
  return sharpness * best + Math.log(sum);
}

/** The slot with the best of `count` scores; the first of equals. */
export function bestSlot(scores: Float32Array, at: number, count: number): number {
  let best = 0;
  for (let slot = 1; slot < count; slot++) if (scores[at + slot] > scores[at + best]) best = slot;
  return best;
}
