import { type Constants, type Device, defineKernel, type Table, unrolled } from './kernel.ts';
import { padded } from './layout.ts';
import { type Pass, resident } from './pass.ts';

/** A thread keeps a tile of this many rows, by up to `MOST_COLUMNS` quads, in its registers. */
const ROWS = 4;
const MOST_COLUMNS = 2;

export interface Layer {
  /** [1 + inputs, outputs] The bias, and then the matrix of each input. */
  weights: Table;
  /** Quads that it reads from a row of each input. */
  depths: number[];
}

/** `matrices` has an [inputs, outputs] matrix for each of one or two inputs. */
export function layerOf(
  backend: Device,
  matrices: Float32Array[],
  outputs: number,
  bias: Float32Array = new Float32Array(),
): Layer {
  const width = padded(outputs);
  const depths = matrices.map((matrix) => padded(matrix.length / outputs) / 4);
  const values = new Float32Array(depths.reduce((rows, depth) => rows + 4 * depth, 1) * width);
  values.set(bias);
  for (const [i, matrix] of matrices.entries()) {
    const first = 1 + (i > 0 ? 4 * depths[0] : 0);
    for (let row = 0; row * outputs < matrix.length; row++) {
      values.set(matrix.subarray(row * outputs, (row + 1) * outputs), (first + row) * width);
    }
  }
  return { weights: resident(backend, values, width), depths };
}

/** What is done to a layer's sums before they are written. The tables have the result's width. */
export interface Finish {
  /** Added row to row. */
  plus?: Table;
  /** Each node is given the row of its mention. */
  plusMention?: Table;
  relu?: boolean;
}

function code({ COLUMNS, FIRST_DEPTH, SECOND_DEPTH, RELU, ...widths }: Constants): string {
  const tile = (line: (r: number, c: number) => string): string =>
    unrolled(ROWS, (r) => unrolled(COLUMNS, (c) => line(r, c)));
  const multiply = (input: string, depth: number): string => `
    for (var k = 0; k < ${depth}; k++) {
      ${unrolled(ROWS, (r) => `let x${r} = ${input}[(row + ${r}) * ${input.toUpperCase()}_WIDTH + k];`)}
      ${unrolled(
        COLUMNS,
        (c) => `
          let w${c} = mat4x4f(${unrolled(4, (i) => `weights[at + ${i} * WIDTH + ${c}],`)});
          ${unrolled(ROWS, (r) => `sum${r}_${c} += w${c} * x${r};`)}`,
      )}
      at += 4 * WIDTH;
    }`;
  return `
    fn finish(row: i32, column: i32, sum: vec4f) {
      var value = sum;
      ${widths.PLUS_WIDTH ? 'value += plus[row * WIDTH + column];' : ''}
      ${widths.PLUSMENTION_WIDTH ? 'value += plusMention[mentionOf(min(row, uniforms.nodes - 1)) * WIDTH + column];' : ''}
      result[row * WIDTH + column] = ${RELU ? 'max(value, vec4f())' : 'value'};
    }

    fn compute(index: i32) {
      let row = index / (WIDTH / COLUMNS) * ${ROWS};
      let column = index % (WIDTH / COLUMNS) * COLUMNS;
      ${tile((r, c) => `var sum${r}_${c} = weights[column + ${c}];`)}
      var at = WIDTH + column;
      ${multiply('first', FIRST_DEPTH)}
      ${SECOND_DEPTH ? multiply('second', SECOND_DEPTH) : ''}
      ${tile((r, c) => `finish(row + ${r}, column + ${c}, sum${r}_${c});`)}
    }`;
}

const DENSE = defineKernel({ name: 'FusedDense', code, quads: true });

/** Gives [rows, outputs]: the sum of each input times its matrix, and the bias. */
export function dense(
  pass: Pass,
  rows: number,
  [first, second]: Table[],
  { weights, depths }: Layer,
  { relu, ...tables }: Finish = {},
): Table {
  const width = weights.shape[1];
  let columns = MOST_COLUMNS;
  while ((width / 4) % columns !== 0) columns--;
  return pass.run(DENSE, {
    inputs: { weights, first, ...(second && { second }), ...tables },
    rows,
    width,
    threads: (Math.ceil(rows / ROWS) * width) / 4 / columns,
    constants: { COLUMNS: columns, FIRST_DEPTH: depths[0], SECOND_DEPTH: depths[1] ?? 0, RELU: relu ? 1 : 0 },
  });
}
