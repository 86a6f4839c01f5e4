import type { Batch } from '../../candidates/batch.ts';
import { FEATURES } from '../../candidates/features.ts';
import { type Sparse, SparseBuilder } from '../../compute/sparse.ts';
import { dotRows } from '../../vectors/rows.ts';
import { type Matrix, zeros } from '../../weights/weights.ts';
import type { Passage } from '../passages.ts';
import type { Relations } from '../relations.ts';
import { type FeaturePlan, isShort, pairFeature, pairScales } from './templates.ts';

/** A model rolled out over a batch. */
export interface Rollout {
  batch: Batch;
  relations: Relations;
  plan: FeaturePlan;
  window: number;
  /** A weight for each feature, for documents of each length. */
  long: Float32Array;
  short: Float32Array;
}

/** The same with every weight of the other templates at zero. */
export function withTemplates(rollout: Rollout, templates: readonly string[]): Rollout {
  const kept = (weight: number, i: number): number =>
    templates.includes(rollout.plan.templates[i]) ? weight : 0;
  return { ...rollout, long: rollout.long.map(kept), short: rollout.short.map(kept) };
}

function weightsFor(rollout: Rollout, document: number): Float32Array {
  return isShort(rollout.batch, document) ? rollout.short : rollout.long;
}

/** Gives [mentions, slots], with `unused` in the slots that hold no candidate. */
export function localScores(rollout: Rollout, { from, to, documents }: Passage, unused: number): Matrix {
  const { batch, plan } = rollout;
  const scores = zeros(to - from, batch.slots);
  const [long, short] = [rollout.long, rollout.short].map((weights) => localFactors(plan, weights));
  scores.values.fill(unused);
  for (let m = from; m < to; m++) {
    const factors = isShort(batch, documents[m - from]) ? short : long;
    for (let place = m * batch.slots; place < m * batch.slots + batch.counts[m]; place++) {
      scores.values[place - from * batch.slots] = localScore(
        factors,
        batch.features,
        place * FEATURES.length,
      );
    }
  }
  return scores;
}

/** Weights rearranged to apply to a row of the batch's features as it stands. */
interface LocalFactors {
  linear: Float32Array;
  steps: { column: number; level: number; weight: number }[];
}

export function localFactors({ columns, levels }: FeaturePlan, weights: Float32Array): LocalFactors {
  const factors: LocalFactors = { linear: new Float32Array(FEATURES.length), steps: [] };
  for (let i = 0; i < columns.length; i++) {
    if (levels[i] === 0) factors.linear[columns[i]] += weights[i];
    else factors.steps.push({ column: columns[i], level: levels[i], weight: weights[i] });
  }
  return factors;
}

/** The weighted sum of `localFeatures`. */
function localScore({ linear, steps }: LocalFactors, features: Float32Array, row: number): number {
  let score = dotRows(features, row, linear, 0, linear.length);
  for (const { column, level, weight } of steps) if (features[row + column] >= level) score += weight;
  return score;
}

/** Gives [mentions * slots, mentions * slots]: the score of the factors between two candidates. */
export function pairScores(rollout: Rollout, passage: Passage): Sparse {
  const { batch, plan, relations } = rollout;
  const { from, to, documents } = passage;
  const builder = new SparseBuilder();
  const first = from * batch.slots;
  for (let document = documents[0]; document <= documents[to - from - 1]; document++) {
    const own = weightsFor(rollout, document).subarray(plan.columns.length);
    const weights = pairScales(batch, plan, document, rollout.window).map((scale, i) => scale * own[i]);
    const [start, end] = batch.documentStarts.subarray(document, document + 2);
    relations.forEach({ from: start, to: end }, (left, right, pair) => {
      let score = 0;
      for (let i = 0; i < weights.length; i++) score += weights[i] * pairFeature(plan.pairs[i], pair);
      if (score === 0) return;
      builder.add(left - first, right - first, score);
      builder.add(right - first, left - first, score);
    });
  }
  return builder.build((to - from) * batch.slots);
}
