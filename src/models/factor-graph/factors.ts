import type { Batch } from '../../candidates/batch.ts';
import { type Sparse, SparseBuilder } from '../../compute/sparse.ts';
import type { Passage } from '../passages.ts';
import type { Relations } from '../relations.ts';
import { dot } from '../vectors.ts';
import { type Matrix, zeros } from '../weights.ts';
import { type FeaturePlan, isShort, localFeatures, pairFeature, pairScales } from './templates.ts';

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
  const features = new Float32Array(plan.columns.length);
  scores.values.fill(unused);
  for (let m = from; m < to; m++) {
    const weights = weightsFor(rollout, documents[m - from]);
    for (let place = m * batch.slots; place < m * batch.slots + batch.counts[m]; place++) {
      localFeatures(batch, plan, place, features);
      scores.values[place - from * batch.slots] = dot(features, 0, weights, 0, features.length);
    }
  }
  return scores;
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
