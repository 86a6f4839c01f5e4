import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';

/** The kernel behind every gather, sum over a group and graph convolution. TensorFlow.js has none like it. */
export const SPARSE_PRODUCT = 'SparseProduct';
const SPARSE_GRADIENT = 'SparseProductGradient';

/** Compressed rows: row r holds the entries from `starts[r]` up to `starts[r + 1]`. */
export interface Sparse {
  starts: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}

export type SparseTensor = Record<keyof Sparse, tf.Tensor>;

/** Collects entries in any order. */
export class SparseBuilder {
  private rows = new Int32Array(256);
  private columns = new Int32Array(256);
  private values = new Float32Array(256);
  private size = 0;

  add(row: number, column: number, value: number): void {
    if (this.size === this.rows.length) this.grow();
    this.rows[this.size] = row;
    this.columns[this.size] = column;
    this.values[this.size++] = value;
  }

  build(rowCount: number): Sparse {
    const { rows, size } = this;
    const starts = new Int32Array(rowCount + 1);
    for (let i = 0; i < size; i++) starts[rows[i] + 1]++;
    for (let row = 0; row < rowCount; row++) starts[row + 1] += starts[row];
    const next = starts.slice();
    // WebGPU cannot bind an empty buffer.
    const columns = new Int32Array(Math.max(1, size));
    const values = new Float32Array(columns.length);
    for (let i = 0; i < size; i++) {
      const at = next[rows[i]]++;
      columns[at] = this.columns[i];
      values[at] = this.values[i];
    }
    return { starts, columns, values };
  }

  private grow(): void {
    const { rows, columns, values, size } = this;
    this.rows = new Int32Array(4 * size);
    this.columns = new Int32Array(4 * size);
    this.values = new Float32Array(4 * size);
    this.rows.set(rows);
    this.columns.set(columns);
    this.values.set(values);
  }
}

/** The matrix that takes row `rows[i]` as its row i. */
export function picking(rows: Int32Array): Sparse {
  const starts = new Int32Array(rows.length + 1);
  for (let i = 1; i < starts.length; i++) starts[i] = i;
  return { starts, columns: rows, values: new Float32Array(rows.length).fill(1) };
}

/** The transpose of `picking`: it adds row i to row `rows[i]`. */
export function summing(rows: Int32Array, rowCount: number): Sparse {
  const builder = new SparseBuilder();
  for (let i = 0; i < rows.length; i++) builder.add(rows[i], i, 1);
  return builder.build(rowCount);
}

export function uploadSparse({ starts, columns, values }: Sparse): SparseTensor {
  return { starts: tf.tensor1d(starts), columns: tf.tensor1d(columns), values: tf.tensor1d(values) };
}

/** Multiplies a sparse [rows, columns] matrix by a dense [columns, width] one. */
export function sparseProduct(matrix: SparseTensor, x: tf.Tensor): tf.Tensor {
  return tf.engine().runKernel(SPARSE_PRODUCT, { ...matrix, x }) as tf.Tensor;
}

/** The transposed matrix times `dy`, of the given number of rows. Only WASM has it, since only WASM trains. */
export function sparseGradient(matrix: SparseTensor, dy: tf.Tensor, rows: number): tf.Tensor {
  return tf.engine().runKernel(SPARSE_GRADIENT, { ...matrix, x: dy }, { rows }) as tf.Tensor;
}

type Loop = (matrix: Sparse, x: Float32Array, y: Float32Array, width: number) => void;

/** Sums stay in registers, four columns at a time and then one. */
const multiply: Loop = ({ starts, columns, values }, x, y, width) => {
  for (let row = 0, to = 0; row + 1 < starts.length; row++) {
    const start = starts[row];
    const end = starts[row + 1];
    let i = 0;
    for (; i + 3 < width; i += 4) {
      let first = 0;
      let second = 0;
      let third = 0;
      let fourth = 0;
      for (let at = start; at < end; at++) {
        const from = columns[at] * width + i;
        const value = values[at];
        first += value * x[from];
        second += value * x[from + 1];
        third += value * x[from + 2];
        fourth += value * x[from + 3];
      }
      y[to++] = first;
      y[to++] = second;
      y[to++] = third;
      y[to++] = fourth;
    }
    for (; i < width; i++) {
      let sum = 0;
      for (let at = start; at < end; at++) sum += values[at] * x[columns[at] * width + i];
      y[to++] = sum;
    }
  }
};

const multiplyTransposed: Loop = ({ starts, columns, values }, x, y, width) => {
  y.fill(0);
  for (let row = 0, at = 0; row + 1 < starts.length; row++) {
    const from = row * width;
    for (const end = starts[row + 1]; at < end; at++) {
      const to = columns[at] * width;
      const value = values[at];
      for (let i = 0; i < width; i++) y[to + i] += value * x[from + i];
    }
  }
};

function registerOnWasm(kernelName: string, loop: Loop): void {
  const kernelFunc: tf.KernelFunc = ({ inputs, attrs, backend }) => {
    const wasm = backend as BackendWasm;
    const { starts, columns, values, x } = inputs as Record<string, tf.TensorInfo>;
    const rows = (attrs?.rows as number | undefined) ?? starts.shape[0] - 1;
    // Allocated first, since growing the heap would leave earlier views empty.
    const output = wasm.makeOutput([rows, x.shape[1]], 'float32');
    const integers = (tensor: tf.TensorInfo): Int32Array => wasm.typedArrayFromHeap(tensor) as Int32Array;
    const floats = (tensor: tf.TensorInfo): Float32Array => wasm.typedArrayFromHeap(tensor) as Float32Array;
    const matrix = { starts: integers(starts), columns: integers(columns), values: floats(values) };
    loop(matrix, floats(x), floats(output), x.shape[1]);
    return output;
  };
  tf.registerKernel({ kernelName, backendName: 'wasm', kernelFunc });
}

registerOnWasm(SPARSE_PRODUCT, multiply);
registerOnWasm(SPARSE_GRADIENT, multiplyTransposed);
