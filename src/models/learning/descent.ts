import * as tf from '@tensorflow/tfjs-core';
import { type Random, shuffle } from '../../random.ts';
import { type Matrix, zeros } from '../../weights/weights.ts';
import { evaluate, type Parameters, uploadMatrices } from '../tensors.ts';
import { Adam, type Spread } from './adam.ts';
import { registerGradients } from './gradients.ts';

const WARM_UP = 0.05;

export interface Schedule {
  epochs: number;
  /** Small data is gone through more often, until this many steps are taken. */
  leastSteps?: number;
  /** The highest learning rate. It rises to this quickly and then falls to zero. */
  rate: number;
  /** Decoupled weight decay. */
  decay: number;
  random: Random;
  /** Told the share of the work that is done. */
  onProgress?: (share: number) => void;
}

/** The loss of one minibatch. */
export type Loss = (parameters: Parameters) => tf.Tensor;

export interface Objective {
  minibatches: readonly Loss[];
  /** Of the inputs of the layers that read the data. */
  spreads: Record<string, Spread>;
}

registerGradients();

/** `gain` 0 gives zeros, and 1 keeps the scale of a ReLU's input. */
export function randomMatrix(rows: number, columns: number, gain: number, random: Random): Matrix {
  const range = gain * Math.sqrt(6 / rows);
  return { rows, columns, values: zeros(rows, columns).values.map(() => (2 * random() - 1) * range) };
}

/** Gives the loss's gradient for each matrix. */
export async function gradientsOf(
  matrices: Record<string, Matrix>,
  loss: Loss,
): Promise<Record<string, Float32Array>> {
  const named = <T>(list: T[]): Record<string, T> =>
    Object.fromEntries(Object.keys(matrices).map((name, i) => [name, list[i]]));
  const differentiate = tf.valueAndGrads((...tensors) => loss(named(tensors)));
  const [value, ...gradients] = await evaluate(() => {
    const { value, grads } = differentiate(Object.values(uploadMatrices(matrices)));
    return [value, ...grads];
  });
  if (!Number.isFinite(value[0])) throw new Error('Training diverged: the loss is not a number.');
  return named(gradients);
}

/** Minimises the minibatches' losses, changing `matrices` in place. */
export async function descend(
  matrices: Record<string, Matrix>,
  { minibatches, spreads }: Objective,
  schedule: Schedule,
): Promise<void> {
  if (minibatches.length === 0) return;
  const adam = new Adam(matrices, spreads);
  const steps = Math.max(schedule.leastSteps ?? 0, Math.ceil(schedule.epochs * minibatches.length));
  const order = [...minibatches];
  for (let step = 0; step < steps; step++) {
    if (step % order.length === 0) shuffle(order, schedule.random);
    const share = (step + 0.5) / steps;
    const rate = schedule.rate * Math.min(share / WARM_UP, (1 - share) / (1 - WARM_UP));
    adam.step(await gradientsOf(matrices, order[step % order.length]), rate, schedule.decay);
    schedule.onProgress?.((step + 1) / steps);
  }
}

/** `targets` has the shape of `scores`, with each row's weight at its right answer and zeros elsewhere. */
export function crossEntropy(scores: tf.Tensor, targets: Float32Array, divisor: number): tf.Tensor {
  return tf.div(tf.sum(tf.mul(tf.logSoftmax(scores), tf.tensor(targets, scores.shape))), -divisor);
}
