import * as tf from '@tensorflow/tfjs-core';
import { batchesOf } from '../../batches.ts';
import { sparseProduct, summing, uploadSparse } from '../../compute/sparse.ts';
import { type Random, shuffle } from '../../random.ts';
import { type Weights, zeros } from '../../weights/weights.ts';
import { OUTCOMES } from '../calibration.ts';
import { dense, IMPOSSIBLE, type Parameters } from '../tensors.ts';
import { spreadOf } from './adam.ts';
import { crossEntropy, descend, type Loss, randomMatrix, type Schedule } from './descent.ts';
import { NIL } from './labelled.ts';

const MINIBATCH = 128;

export interface Example {
  /** For a ranker, [candidates, features]. For a calibration head, one row. */
  rows: Float32Array;
  label: number;
  weight: number;
}

/** One mention, as a model scored it. */
export interface CalibrationExample extends Example {
  /** [candidates] */
  scores: Float32Array;
}

export function untrainedRanker(
  features: readonly string[],
  hidden: number,
  outputs: number,
  random: Random,
): Weights<null> {
  const matrices = {
    hidden: randomMatrix(features.length, hidden, 1, random),
    hiddenBias: randomMatrix(1, hidden, 0.2, random),
    linear: zeros(features.length, outputs),
    linearBias: zeros(1, outputs),
    output: zeros(hidden, outputs),
  };
  return { settings: null, features: [...features], matrices };
}

/** What `scoreRows` computes, in a form that has gradients. */
function scoresOf(parameters: Parameters, examples: readonly Example[]): tf.Tensor {
  const rows = tf.reshape(joined(examples.map(({ rows }) => rows)), [-1, parameters.hidden.shape[0]]);
  const hidden = tf.relu(dense(rows, parameters, 'hidden'));
  return tf.add(dense(hidden, parameters, 'output'), dense(rows, parameters, 'linear'));
}

/** Teaches a ranker to give the right row of each example the best score. */
export function learnRanker(
  ranker: Weights<null>,
  examples: readonly Example[],
  schedule: Schedule,
): Promise<void> {
  return learn(ranker, examples, schedule, (minibatch) => (parameters) => {
    const counts = minibatch.map(({ rows }) => rows.length / ranker.features.length);
    return choiceLoss(bySlot(scoresOf(parameters, minibatch), counts), counts, minibatch);
  });
}

/** Teaches a calibration head. The likelihood that it maximises is that of `calibrate`. */
export function learnCalibration(
  head: Weights<null>,
  examples: readonly CalibrationExample[],
  schedule: Schedule,
): Promise<void> {
  return learn(head, examples, schedule, (minibatch) => (parameters) => {
    const verdicts = scoresOf(parameters, minibatch);
    const counts = minibatch.map(({ scores }) => scores.length);
    const possible = counts.map((count) => [count > 0 ? 0 : IMPOSSIBLE, 0, 0]);
    const outcomes = tf.add(tf.slice(verdicts, [0, 0], [-1, OUTCOMES.length]), possible);
    const happened = minibatch.map(({ label, weight }) => ({ label: outcomeOf(label), weight }));
    const sharpness = tf.exp(tf.tanh(tf.slice(verdicts, [0, OUTCOMES.length], [-1, 1])));
    const scores = bySlot(tf.reshape(joined(minibatch.map(({ scores }) => scores)), [-1, 1]), counts);
    return tf.add(
      crossEntropy(outcomes, targetsOf(happened, OUTCOMES.length), MINIBATCH),
      choiceLoss(tf.mul(scores, sharpness), counts, minibatch),
    );
  });
}

function outcomeOf(label: number): number {
  return OUTCOMES.indexOf(label >= 0 ? 'offered' : label === NIL ? 'nil' : 'notOffered');
}

function learn<T extends Example>(
  { features, matrices }: Weights<null>,
  examples: readonly T[],
  schedule: Schedule,
  lossOf: (minibatch: T[]) => Loss,
): Promise<void> {
  const shuffled = shuffle([...examples], schedule.random);
  const minibatches = Array.from(batchesOf(shuffled, MINIBATCH), (minibatch) => lossOf(minibatch));
  const spread = spreadOf(
    examples.map(({ rows }) => rows),
    features.length,
  );
  return descend(matrices, { minibatches, spreads: { hidden: spread, linear: spread } }, schedule);
}

function joined(lists: readonly Float32Array[]): Float32Array {
  const whole = new Float32Array(lists.reduce((sum, list) => sum + list.length, 0));
  let at = 0;
  for (const list of lists) {
    whole.set(list, at);
    at += list.length;
  }
  return whole;
}

/** Lays [candidates, 1] scores out as [examples, slots], where `slots` fits the longest list. */
function bySlot(scores: tf.Tensor, counts: readonly number[]): tf.Tensor {
  const slots = Math.max(1, ...counts);
  const cells = new Int32Array(scores.shape[0]);
  for (let i = 0, row = 0; i < counts.length; i++) {
    for (let slot = 0; slot < counts[i]; slot++) cells[row++] = i * slots + slot;
  }
  return tf.reshape(sparseProduct(uploadSparse(summing(cells, counts.length * slots)), scores), [-1, slots]);
}

function choiceLoss(scores: tf.Tensor, counts: readonly number[], examples: readonly Example[]): tf.Tensor {
  const slots = scores.shape[1] as number;
  const offsets = new Float32Array(scores.size).fill(IMPOSSIBLE);
  for (const [i, count] of counts.entries()) offsets.fill(0, i * slots, i * slots + count);
  return crossEntropy(
    tf.add(scores, tf.tensor(offsets, scores.shape)),
    targetsOf(examples, slots),
    MINIBATCH,
  );
}

function targetsOf(examples: readonly Omit<Example, 'rows'>[], width: number): Float32Array {
  const targets = new Float32Array(examples.length * width);
  for (const [i, { label, weight }] of examples.entries())
    if (label >= 0) targets[i * width + label] = weight;
  return targets;
}
