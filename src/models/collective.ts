import type { Batch } from '../candidates/batch.ts';
import { runJob } from '../compute/backend.ts';
import { type FactorGraph, factorGraphScores } from './factor-graph/factor-graph.ts';
import { type Ncel, ncelScores } from './ncel/ncel.ts';
import { relating } from './relations.ts';
import type { PredictOptions } from './trace.ts';

/** The collective models that are to score a batch. They run together, since they share its relations. */
export interface Collective {
  ncel?: Ncel;
  'factor-graph'?: FactorGraph;
}

/** [mentions, slots] each. */
export type CollectiveScores = Partial<Record<keyof Collective, Float32Array>>;

/** The fused kernels take a batch whole, and this keeps their buffers within any device's limits. */
const MOST_FUSED_PLACES = 32_768;

/** Scores further apart than this are not a matter of rounding. */
const TOLERANCE = 0.01;
/** A near-tie can send the search another way, so this share of scores may differ all the same. */
const DIFFERING_SHARE = 0.05;

/** In TensorFlow.js ops, on the active backend. */
export async function plainScores(
  { ncel, 'factor-graph': factorGraph }: Collective,
  batch: Batch,
  options?: PredictOptions,
): Promise<CollectiveScores> {
  const relate = relating(batch);
  const scores: CollectiveScores = {};
  if (ncel) scores.ncel = await ncelScores(ncel, batch, options, relate);
  if (factorGraph) scores['factor-graph'] = await factorGraphScores(factorGraph, batch, options, relate);
  return scores;
}

/** In ops or in fused kernels, as the backend has it. Traces, switches and the paper's network need ops. */
export function collectiveScores(
  models: Collective,
  batch: Batch,
  options: PredictOptions = {},
): Promise<CollectiveScores> {
  const plain = (): Promise<CollectiveScores> => plainScores(models, batch, options);
  const kind = Object.keys(models).join();
  const size = batch.counts.reduce((sum, count) => sum + count, 0);
  const switched = Object.values(options.switches ?? {}).some((value) => value !== undefined);
  const needsOps = options.trace || switched || models.ncel?.settings.messages === 'paper';
  if (needsOps || !kind || size === 0 || batch.entities.length > MOST_FUSED_PLACES) return plain();
  return runJob({
    kind,
    size,
    plain,
    fused: async (device) => (await import('./fused.ts')).fusedScores(device, models, batch),
    agree: (a, b) => differences(a, b) <= DIFFERING_SHARE * size,
  });
}

/** Counts the scores that differ, in the model where most do. */
function differences(a: CollectiveScores, b: CollectiveScores): number {
  const counts = Object.entries(a).map(([name, scores]) => {
    const others = b[name as keyof Collective] as Float32Array;
    return scores.filter((score, i) => !(Math.abs(score - others[i]) <= TOLERANCE)).length;
  });
  return Math.max(...counts);
}
