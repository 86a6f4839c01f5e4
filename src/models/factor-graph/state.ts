import type { Batch } from '../../candidates/batch.ts';
import type { Random } from '../../random.ts';
import { dotRows } from '../../vectors/rows.ts';
import { bestSlot } from '../../vectors/softmax.ts';
import { emptyPair, relatePair } from '../relations.ts';
import { LEAST_GAIN } from './search.ts';
import {
  type FactorGraphSettings,
  type FeaturePlan,
  localFeatures,
  pairFeature,
  pairScales,
} from './templates.ts';

/** The paper's state: one document with a candidate assigned to each mention. It works one factor at a time. */
export class State {
  readonly from: number;
  readonly to: number;
  /** [to - from] */
  readonly assigned: Int32Array;
  private readonly scales: Float32Array;

  /** Starts at random, as in section 3.3. */
  constructor(
    private readonly settings: FactorGraphSettings,
    private readonly plan: FeaturePlan,
    private readonly batch: Batch,
    document: number,
    random: Random,
  ) {
    [this.from, this.to] = batch.documentStarts.subarray(document, document + 2);
    this.assigned = batch.counts.slice(this.from, this.to).map((count) => Math.floor(random() * count));
    this.scales = pairScales(batch, plan, document, settings.window);
  }

  /**
   * Gives the score of each of a mention's candidates. `features` [slots, weights] is left with the summed
   * features of the factors that touch it, so two states that differ in it alone differ by two of those rows.
   */
  neighbourScores(mention: number, weights: Float32Array, features: Float32Array): Float32Array {
    const { batch, plan } = this;
    return new Float32Array(batch.counts[mention]).map((_, slot) => {
      const row = features.subarray(slot * weights.length, (slot + 1) * weights.length).fill(0);
      localFeatures(batch, plan, mention * batch.slots + slot, row);
      if (plan.pairs.length > 0) this.addPairFeatures(mention, slot, row);
      return dotRows(row, 0, weights, 0, weights.length);
    });
  }

  /** Algorithm 1: makes the best single change until none helps. It is the reference for `search`. */
  climb(weights: Float32Array): void {
    const features = new Float32Array(this.batch.slots * weights.length);
    const bestChange = (m: number): { slot: number; gain: number } => {
      const scores = this.neighbourScores(this.from + m, weights, features);
      const slot = bestSlot(scores, 0, scores.length);
      return { slot, gain: scores.length > 0 ? scores[slot] - scores[this.assigned[m]] : 0 };
    };
    const changes = Array.from(this.assigned.keys(), bestChange);
    while (changes.length > 0) {
      const m = changes.reduce((best, { gain }, i) => (gain > changes[best].gain ? i : best), 0);
      if (changes[m].gain <= LEAST_GAIN) return;
      this.assigned[m] = changes[m].slot;
      const last = Math.min(changes.length - 1, m + this.settings.window);
      for (let i = Math.max(0, m - this.settings.window); i <= last; i++) changes[i] = bestChange(i);
    }
  }

  private addPairFeatures(mention: number, slot: number, row: Float32Array): void {
    const { batch, plan, settings } = this;
    const pair = emptyPair();
    const last = Math.min(this.to - 1, mention + settings.window);
    for (let other = Math.max(this.from, mention - settings.window); other <= last; other++) {
      if (other === mention || batch.counts[other] === 0) continue;
      const place = other * batch.slots + this.assigned[other - this.from];
      relatePair(batch, mention * batch.slots + slot, place, settings.threshold, pair);
      for (let i = 0; i < plan.pairs.length; i++) {
        row[plan.columns.length + i] += this.scales[i] * pairFeature(plan.pairs[i], pair);
      }
    }
  }
}
