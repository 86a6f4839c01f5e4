import * as tf from '@tensorflow/tfjs-core';
import type { Batch } from '../../candidates/batch.ts';
import { type Random, seededRandom } from '../../random.ts';
import { bestSlot } from '../../vectors/softmax.ts';
import type { Weights } from '../../weights/weights.ts';
import { type Passage, passagesOf, placeRows } from '../passages.ts';
import { type Relate, relating } from '../relations.ts';
import { IMPOSSIBLE } from '../tensors.ts';
import type { FactorGraphTrace, PredictOptions, SearchMove } from '../trace.ts';
import { localScores, pairScores, type Rollout, withTemplates } from './factors.ts';
import { search, uploadFactors } from './search.ts';
import { type FactorGraphSettings, planFeatures } from './templates.ts';
import { emptyTrace, tracePassage } from './trace.ts';

/** Its matrices are `long` and `short`: a weight a feature, for documents of each length. */
export type FactorGraph = Weights<FactorGraphSettings>;

/** Gives [mentions, slots] scores: each mention's conditional, given the state that the search ends in. */
export async function factorGraphScores(
  { settings, features, matrices }: FactorGraph,
  batch: Batch,
  { switches, trace: traces }: PredictOptions = {},
  relate: Relate = relating(batch),
): Promise<Float32Array> {
  const window = switches?.window ?? settings.window;
  const templates = settings.templates.filter((name) => !switches?.templatesOff?.includes(name));
  const relations = relate({ ...settings, window });
  const weights = { long: matrices.long.values, short: matrices.short.values };
  const rollout = withTemplates(
    { batch, relations, plan: planFeatures(features), window, ...weights },
    templates,
  );
  const trace = traces && emptyTrace(batch, window, templates);
  if (traces) traces.factorGraph = trace;
  const scores = trace?.scores ?? new Float32Array(batch.mentions * batch.slots);
  const random = switches?.randomStart ? seededRandom(1) : undefined;
  for (const passage of passagesOf(batch)) {
    placeRows(scores, await scorePassage(rollout, passage, trace, random), passage);
  }
  return scores;
}

async function scorePassage(
  rollout: Rollout,
  passage: Passage,
  trace?: FactorGraphTrace,
  random?: Random,
): Promise<Float32Array> {
  const { slots } = rollout.batch;
  const counts = rollout.batch.counts.subarray(passage.from, passage.to);
  const local = localScores(rollout, passage, IMPOSSIBLE);
  const pairs = pairScores(rollout, passage);
  const start = counts.map((count, m) =>
    random ? Math.floor(random() * count) : bestSlot(local.values, m * slots, count),
  );
  const factors = uploadFactors(local, pairs, passage, rollout.window);
  try {
    const moves: SearchMove[] = [];
    const { state, scores } = await search(factors, start, trace && moves);
    if (trace) tracePassage(trace, rollout, passage, { pairs, start, state, moves });
    for (let m = 0; m < counts.length; m++) scores.fill(0, m * slots + counts[m], (m + 1) * slots);
    return scores;
  } finally {
    tf.dispose(factors);
  }
}
