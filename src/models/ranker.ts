import { dot } from './vectors.ts';
import { decodeWeights, featureColumns, type Matrix, type Weights } from './weights.ts';

/** A perceptron with one hidden layer and a linear path around it. It is small, so it runs in plain loops. */
export interface Ranker {
  /** Numbers in a row of input. */
  width: number;
  /** Scores for a row. */
  outputs: number;
  /** [hidden units + outputs, width]: the hidden layer, then the linear path. */
  input: Float32Array;
  bias: Float32Array;
  /** [hidden units, outputs] */
  output: Matrix;
}

/** Given `computed`, the names of a row's columns, features are matched by name and others ignored. */
export function loadRanker(bytes: Uint8Array, computed?: readonly string[]): Ranker {
  return rankerOf(decodeWeights(bytes), computed);
}

export function rankerOf(
  { features, matrices }: Weights<unknown>,
  computed: readonly string[] = features,
): Ranker {
  const width = computed.length;
  const columns = featureColumns(features, computed);
  const { hidden, linear, output } = matrices;
  const input = new Float32Array((hidden.columns + linear.columns) * width);
  let unit = 0;
  for (const layer of [hidden, linear]) {
    for (let j = 0; j < layer.columns; j++, unit++) {
      for (let i = 0; i < layer.rows; i++)
        input[unit * width + columns[i]] = layer.values[i * layer.columns + j];
    }
  }
  const bias = Float32Array.of(...matrices.hiddenBias.values, ...matrices.linearBias.values);
  return { width, outputs: output.columns, input, bias, output };
}

/** Gives [count, outputs] scores for [count, width] rows. A softmax over a group's rows gives probabilities. */
export function scoreRows(ranker: Ranker, rows: Float32Array, count: number): Float32Array {
  const { width, outputs, input, bias, output } = ranker;
  const scores = new Float32Array(count * outputs);
  for (let row = 0; row < count; row++) {
    const at = row * outputs;
    for (let unit = 0; unit < bias.length; unit++) {
      const sum = bias[unit] + dot(rows, row * width, input, unit * width, width);
      if (unit >= output.rows) scores[at + unit - output.rows] += sum;
      else if (sum > 0)
        for (let o = 0; o < outputs; o++) scores[at + o] += sum * output.values[unit * outputs + o];
    }
  }
  return scores;
}
