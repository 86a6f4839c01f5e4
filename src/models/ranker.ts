import { decodeWeights, featureColumns, type Matrix, type Weights } from './weights.ts';

/** Units that are summed side by side, each in a register. */
const BLOCK = 4;

/** A perceptron with one hidden layer and a linear path around it. It is small, so it runs in plain loops. */
export interface Ranker {
  /** Numbers in a row of input. */
  width: number;
  /** Scores for a row. */
  outputs: number;
  /** [width, units]: the hidden layer, then the linear path, then zeros up to a whole block. */
  input: Float64Array;
  /** [units] */
  bias: Float64Array;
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
  const units = BLOCK * Math.ceil((hidden.columns + linear.columns) / BLOCK);
  const input = new Float64Array(computed.length * units);
  const rowOf = ({ values, columns }: Matrix, i: number): Float32Array =>
    values.subarray(i * columns, (i + 1) * columns);
  for (const [i, column] of featureColumns(features, computed).entries()) {
    input.set(rowOf(hidden, i), column * units);
    input.set(rowOf(linear, i), column * units + hidden.columns);
  }
  const bias = new Float64Array(units);
  bias.set([...hiddenBias.values, ...linearBias.values]);
  return { width: computed.length, outputs: output.columns, input, bias, output };
}

/** Gives [count, outputs] scores for [count, width] rows. A softmax over a group's rows gives probabilities. */
export function scoreRows(ranker: Ranker, rows: Float32Array, count: number): Float32Array {
  const { width, outputs, bias, output } = ranker;
  const scores = new Float32Array(count * outputs);
  const sums = bias.slice();
  const used = new Int32Array(width);
  for (let row = 0; row < count; row++) {
    sumUnits(ranker, rows, row * width, used, sums);
    for (let o = 0; o < outputs; o++) {
      let score = sums[output.rows + o];
      for (let unit = 0; unit < output.rows; unit++)
        score += Math.max(0, sums[unit]) * output.values[unit * outputs + o];
      scores[row * outputs + o] = score;
    }
  }
  return scores;
}

/** Most features of a row are zero, so the others are listed in `used` first. */
function sumUnits(
  { width, input, bias }: Ranker,
  rows: Float32Array,
  at: number,
  used: Int32Array,
  sums: Float64Array,
): void {
  const units = bias.length;
  let count = 0;
  for (let i = 0; i < width; i++) if (rows[at + i] !== 0) used[count++] = i;
  for (let unit = 0; unit < units; unit += BLOCK) {
    let first = bias[unit];
    let second = bias[unit + 1];
    let third = bias[unit + 2];
    let fourth = bias[unit + 3];
    for (let i = 0; i < count; i++) {
      const value = rows[at + used[i]];
      const weights = used[i] * units + unit;
      first += value * input[weights];
      second += value * input[weights + 1];
      third += value * input[weights + 2];
      fourth += value * input[weights + 3];
    }
    sums[unit] = first;
    sums[unit + 1] = second;
    sums[unit + 2] = third;
    sums[unit + 3] = fourth;
  }
}
