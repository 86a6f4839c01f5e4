import * as tf from '@tensorflow/tfjs-core';
import { SPARSE_PRODUCT, sparseGradient } from '../../compute/sparse.ts';

/** A kernel's inputs by name, and its output as `y`. */
type Saved = Record<string, tf.Tensor>;

type Rule = (dy: tf.Tensor, saved: Saved, attributes: tf.NamedAttrMap) => Record<string, () => tf.Tensor>;

/** Sums a gradient over the axes along which `input` was broadcast. */
function unbroadcast(gradient: tf.Tensor, input: tf.Tensor): tf.Tensor {
  const axes = tf.backend_util.getReductionAxes(input.shape, gradient.shape);
  return tf.reshape(axes.length > 0 ? tf.sum(gradient, axes) : gradient, input.shape);
}

const ONE = ['x'];
const TWO = ['a', 'b'];

/** tfjs-core's build for Node has no gradients, so these are the ones that our networks need. */
const RULES: [kernel: string, inputs: string[], rule: Rule][] = [
  [tf.Identity, ONE, (dy) => ({ x: () => dy })],
  [tf.Reshape, ONE, (dy, { x }) => ({ x: () => tf.reshape(dy, x.shape) })],
  [tf.Add, TWO, (dy, { a, b }) => ({ a: () => unbroadcast(dy, a), b: () => unbroadcast(dy, b) })],
  [tf.Sub, TWO, (dy, { a, b }) => ({ a: () => unbroadcast(dy, a), b: () => tf.neg(unbroadcast(dy, b)) })],
  [
    tf.Multiply,
    TWO,
    (dy, { a, b }) => ({
      a: () => unbroadcast(tf.mul(dy, b), a),
      b: () => unbroadcast(tf.mul(dy, a), b),
    }),
  ],
  [
    tf.RealDiv,
    TWO,
    (dy, { a, b, y }) => ({
      a: () => unbroadcast(tf.div(dy, b), a),
      b: () => tf.neg(unbroadcast(tf.div(tf.mul(dy, y), b), b)),
    }),
  ],
  // On WASM, a product is several times faster when neither side is marked as transposed.
  [
    tf.BatchMatMul,
    TWO,
    (dy, { a, b }) => ({
      a: () => tf.matMul(dy, tf.transpose(b)),
      b: () => tf.matMul(tf.transpose(a), dy),
    }),
  ],
  [tf.Relu, ONE, (dy, { x }) => ({ x: () => tf.mul(dy, tf.step(x)) })],
  [tf.Exp, ONE, (dy, { y }) => ({ x: () => tf.mul(dy, y) })],
  [tf.Tanh, ONE, (dy, { y }) => ({ x: () => tf.mul(dy, tf.sub(1, tf.square(y))) })],
  [tf.Softmax, [], (dy, { y }) => ({ logits: () => tf.mul(y, tf.sub(dy, tf.sum(tf.mul(dy, y), -1, true))) })],
  [tf.Sum, ONE, (dy, { x }) => ({ x: () => tf.add(tf.zerosLike(x), dy) })],
  [
    tf.Slice,
    ONE,
    (dy, { x }, attributes) => {
      const begin = attributes.begin as number[];
      const margins = x.shape.map((size, i): [number, number] => [begin[i], size - begin[i] - dy.shape[i]]);
      return { x: () => tf.pad(dy, margins) };
    },
  ],
  [
    SPARSE_PRODUCT,
    ['starts', 'columns', 'values', 'x'],
    (dy, { starts, columns, values, x }) => ({
      x: () => sparseGradient({ starts, columns, values }, dy, x.shape[0]),
    }),
  ],
];

/** The rule for a sum is for that of a whole tensor, and the rule for a product for one with no transpose. */
export function registerGradients(): void {
  for (const [kernelName, inputsToSave, rule] of RULES) {
    const names = [...inputsToSave, 'y'];
    const gradFunc: tf.GradFunc = (dy, saved, attributes) =>
      rule(dy as tf.Tensor, Object.fromEntries(names.map((name, i) => [name, saved[i]])), attributes);
    tf.registerGradient({ kernelName, gradFunc, inputsToSave, outputsToSave: [true] });
  }
}
