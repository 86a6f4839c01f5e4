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
