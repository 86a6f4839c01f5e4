import { type Random, shuffle } from '../../random.ts';
import { dotRows } from '../../vectors/rows.ts';
import { bestSlot } from '../../vectors/softmax.ts';
import type { Matrix } from '../../weights/weights.ts';
import type { Labelled } from '../learning/labelled.ts';
import type { FactorGraph } from './factor-graph.ts';
import { State } from './state.ts';
import { type FactorGraphSettings, isShort, planFeatures, templateFeatures } from './templates.ts';

/** The better state must win by this much, or the weights move. */
const MARGIN = 2;
const RATE = 0.3;

/** One set of weights as it learns. Steps are scaled for each feature (AdaGrad), and the result is averaged. */
class Learner {
  readonly weights: Float32Array;
  private readonly squares: Float32Array;
  private readonly sums: Float64Array;
  private documents = 0;

  /** Weights that were learnt before move slowly, as if the steps that led to them had been taken here. */
  constructor(width: number, learnt?: Matrix) {
    this.weights = learnt?.values.slice() ?? new Float32Array(width);
    this.squares = new Float32Array(width).fill(learnt ? 1e3 : 1e-3);
    this.sums = new Float64Array(width);
  }

  /** SampleRank's update, for two states given as rows of `features`, where the objective prefers `better`. */
  prefer(features: Float32Array, better: number, worse: number, importance: number): void {
    const { weights, squares } = this;
    const width = weights.length;
    const scoreOf = (row: number): number => dotRows(features, row * width, weights, 0, width);
    if (scoreOf(better) - scoreOf(worse) >= MARGIN) return;
    for (let i = 0; i < width; i++) {
      const difference = importance * (features[better * width + i] - features[worse * width + i]);
      squares[i] += difference * difference;
      weights[i] += (RATE * difference) / Math.sqrt(squares[i]);
    }
  }

  /** Later weights count for more in the average. */
  endDocument(): void {
    this.documents++;
    for (let i = 0; i < this.sums.length; i++) this.sums[i] += this.documents * this.weights[i];
  }

  isBlank(): boolean {
    return this.weights.every((weight) => weight === 0);
  }

  average(): Matrix {
    const total = (this.documents * (this.documents + 1)) / 2;
    const values = this.weights.map((weight, i) => (total > 0 ? this.sums[i] / total : weight));
    return { rows: 1, columns: values.length, values };
  }
}

export interface SampleRankSchedule {
  epochs: number;
  random: Random;
  onProgress?: (share: number) => void;
  /** A model with the same features to go on from. */
  start?: FactorGraph;
}

/** Section 3.4: learns the templates' weights from pairs of neighbouring states. */
export function sampleRank(
  settings: FactorGraphSettings,
  data: readonly Labelled[],
  schedule: SampleRankSchedule,
): FactorGraph {
  const { epochs, random } = schedule;
  const features = templateFeatures(settings.templates);
  const plan = planFeatures(features);
  const [long, short] = ['long', 'short'].map(
    (name) => new Learner(features.length, schedule.start?.matrices[name]),
  );
  const documents = data.flatMap((labelled) =>
    Array.from(labelled.batch.documentStarts.subarray(1), (_, document) => ({ labelled, document })),
  );
  for (let epoch = 0; epoch < epochs; epoch++) {
    for (const [i, { labelled, document }] of shuffle(documents, random).entries()) {
      const learner = isShort(labelled.batch, document) ? short : long;
      walkToTruth(new State(settings, plan, labelled.batch, document, random), labelled, learner, random);
      learner.endDocument();
      schedule.onProgress?.((epoch + (i + 1) / documents.length) / epochs);
    }
  }
  // With no document of one length to learn from, the other length's weights are better than none.
  const [forLong, forShort] = [long.isBlank() ? short : long, short.isBlank() ? long : short];
  return { settings, features, matrices: { long: forLong.average(), short: forShort.average() } };
}

/**
 * The search guided by the objective. Putting any one wrong mention right raises it equally, so the order is
 * random. Each new state is ranked against the one before it, and against the model's own choice of change.
 */
function walkToTruth(
  state: State,
  { batch, labels, weights }: Labelled,
  learner: Learner,
  random: Random,
): void {
  const features = new Float32Array(batch.slots * learner.weights.length);
  for (const m of shuffle([...state.assigned.keys()], random)) {
    const mention = state.from + m;
    if (batch.counts[mention] < 2) continue;
    const scores = state.neighbourScores(mention, learner.weights, features);
    const right = labels[mention];
    if (right < 0 || weights[mention] === 0) {
      state.assigned[m] = bestSlot(scores, 0, scores.length);
      continue;
    }
    scores[right] = Number.NEGATIVE_INFINITY;
    for (const wrong of new Set([state.assigned[m], bestSlot(scores, 0, scores.length)])) {
      if (wrong !== right) learner.prefer(features, right, wrong, weights[mention]);
    }
    state.assigned[m] = right;
  }
}
