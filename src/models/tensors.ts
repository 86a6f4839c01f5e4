import * as tf from '@tensorflow/tfjs-core';
import type { Matrix } from '../weights/weights.ts';

/** A model's matrices on the active backend. A layer called `x` has `x`, and may have `xBias`. */
export type Parameters = Record<string, tf.Tensor>;

/** Added to a score to rule its slot out. */
export const IMPOSSIBLE = -1e4;

export function upload({ values, rows, columns }: Matrix): tf.Tensor {
  return tf.tensor(values, [rows, columns]);
}

export function uploadMatrices(matrices: Record<string, Matrix>): Parameters {
  return Object.fromEntries(Object.entries(matrices).map(([name, matrix]) => [name, upload(matrix)]));
}

export function dense(rows: tf.Tensor, parameters: Parameters, layer: string): tf.Tensor {
  const product = tf.matMul(rows, parameters[layer]);
  const bias = parameters[`${layer}Bias`];
  return bias ? tf.add(product, bias) : product;
}

/** Runs `compute`, reads the tensors that it gives, and frees them all. */
export async function evaluate(compute: () => tf.Tensor[]): Promise<Float32Array[]> {
  const tensors = tf.tidy(compute);
  try {
    return await Promise.all(tensors.map((tensor) => tensor.data<'float32'>()));
  } finally {
    tf.dispose(tensors);
  }
}
