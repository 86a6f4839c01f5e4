import * as tf from '@tensorflow/tfjs-core';
import type { Random } from '../../random.ts';

/** Zeroes a share of some activations and scales up the rest. Masks are cut from one long random sequence. */
export function dropout(share: number, random: Random): (activations: tf.Tensor) => tf.Tensor {
  let masks = new Float32Array();
  return (activations) => {
    const { size, shape } = activations;
    if (masks.length < 2 * size) {
      masks = new Float32Array(4 * size).map(() => (random() < share ? 0 : 1 / (1 - share)));
    }
    const at = Math.floor(random() * (masks.length - size));
    return tf.mul(activations, tf.tensor(masks.subarray(at, at + size), shape));
  };
}
