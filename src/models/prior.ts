import type { Batch } from '../candidates/batch.ts';
import { featureIndex } from '../candidates/features.ts';
import { selectFeatures } from './scalars.ts';

/** Keeps the logarithm finite. */
const LEAST_PRIOR = 1e-6;

/** Gives [mentions, slots] scores from the name alone: the baseline that the other models must beat. */
export function priorScores(batch: Batch): Float32Array {
  const priors = selectFeatures(batch, { from: 0, to: batch.mentions }, Int32Array.of(featureIndex('prior')));
  return priors.map((prior) => Math.log(prior + LEAST_PRIOR));
}
