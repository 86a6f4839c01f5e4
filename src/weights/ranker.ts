import { RowList } from '../vectors/rows.ts';
import { decodeWeights, featureColumns, type Matrix, type Weights } from './weights.ts';

/** A perceptron with one hidden layer and a linear path around it. It is small, so it runs in plain loops. */
export interface Ranker {
  /** Numbers in a row of input. */
  width: number;
  /** Scores for a row. */
  outputs: number;
  /** [width, units]: the hidden layer, then the linear path. */
  input: Float32Array;
  /** [units] */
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
  const { hidden, hiddenBias, linear, linearBias, output } = matrices;
  const units = hidden.columns + linear.columns;
  const input = new Float32Array(computed.length * units);
  const rowOf = ({ values, columns }: Matrix, i: number): Float32Array =>
    values.subarray(i * columns, (i + 1) * columns);
  for (const [i, column] of featureColumns(features, computed).entries()) {
    input.set(rowOf(hidden, i), column * units);
    input.set(rowOf(linear, i), column * units + hidden.columns);
  }
  const bias = new Float32Array(units);
  bias.set([...hiddenBias.values, ...linearBias.values]);
  return { width: computed.length, outputs: output.columns, input, bias, output };
}

/** Gives [count, outputs] scores for [count, width] rows. A softmax over a group's rows gives probabilities. */
export function scoreRows(ranker: Ranker, rows: Float32Array, count: number): Float32Array {
  const { width, outputs, input, bias, output } = ranker;
  const scores = new Float32Array(count * outputs);
  const sums = new Float32Array(bias.length);
  const used = new RowList(input, bias.length, width);
  for (let row = 0, at = 0; row < count; row++) {
    // Most features of a row are zero.
    used.count = 0;
    for (let i = 0; i < width; i++, at++) if (rows[at] !== 0) used.add(i, rows[at]);
    for (let unit = 0; unit < sums.length; unit++) sums[unit] = bias[unit];
    used.addTo(sums, 0);
    for (let o = 0; o < outputs; o++) {
      let score = sums[output.rows + o];
      for (let unit = 0; unit < output.rows; unit++)
        score += Math.max(0, sums[unit]) * output.values[unit * outputs + o];
      scores[row * outputs + o] = score;
    }
  }
  return scores;
}
