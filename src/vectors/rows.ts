// These read rows of a table in place, since a view of each row would cost more than the arithmetic.
// An index is cut to 32 bits with `| 0`, which spares the compiler a check for overflow.

export function dotRows(
  a: Float32Array,
  aStart: number,
  b: Float32Array,
  bStart: number,
  length: number,
): number {
  // Four sums, so that one addition need not wait for the one before.
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let i = aStart;
  let j = bStart;
  for (const end = aStart + length - 3; i < end; i = (i + 4) | 0, j = (j + 4) | 0) {
    first += a[i] * b[j];
    second += a[(i + 1) | 0] * b[(j + 1) | 0];
    third += a[(i + 2) | 0] * b[(j + 2) | 0];
    fourth += a[(i + 3) | 0] * b[(j + 3) | 0];
  }
  while (i < aStart + length) first += a[i++] * b[j++];
  return first + second + third + fourth;
}

export function addRow(
  sums: Float32Array,
  at: number,
  table: Float32Array,
  from: number,
  length: number,
  scale = 1,
): void {
  for (let i = 0; i < length; i++) sums[(at + i) | 0] += scale * table[(from + i) | 0];
}

/** Some rows of a table, with a number for each. Working on four at once halves the reads and writes. */
export class RowList {
  count = 0;
  readonly numbers: Float64Array;
  private readonly starts: Int32Array;

  constructor(
    private readonly table: Float32Array,
    private readonly width: number,
    most: number,
  ) {
    // The last four may reach past `count`.
    this.numbers = new Float64Array(most + 3);
    this.starts = new Int32Array(most + 3);
  }

  add(row: number, number = 0): void {
    this.numbers[this.count] = number;
    this.starts[this.count++] = row * this.width;
  }

  /** Sets each row's number to its dot product with the vector at `at`. */
  compare(vector: Float32Array, at: number): void {
    const { table, width, starts, numbers, count } = this;
    for (let row = 0; row < count; row += 4) {
      const a = starts[row];
      const b = starts[row + 1];
      const c = starts[row + 2];
      const d = starts[row + 3];
      let first = 0;
      let second = 0;
      let third = 0;
      let fourth = 0;
      for (let i = 0; i < width; i++) {
        const value = vector[(at + i) | 0];
        first += value * table[(a + i) | 0];
        second += value * table[(b + i) | 0];
        third += value * table[(c + i) | 0];
        fourth += value * table[(d + i) | 0];
      }
      numbers[row] = first;
      numbers[row + 1] = second;
      numbers[row + 2] = third;
      numbers[row + 3] = fourth;
    }
  }

  /** Adds each row, times its number, to the vector at `at`. */
  addTo(sums: Float32Array, at: number): void {
    const { table, width, starts, numbers, count } = this;
    numbers[count] = numbers[count + 1] = numbers[count + 2] = 0;
    for (let row = 0; row < count; row += 4) {
      const a = starts[row];
      const b = starts[row + 1];
      const c = starts[row + 2];
      const d = starts[row + 3];
      const first = numbers[row];
      const second = numbers[row + 1];
      const third = numbers[row + 2];
      const fourth = numbers[row + 3];
      for (let i = 0; i < width; i++) {
        sums[(at + i) | 0] +=
          first * table[(a + i) | 0] +
          second * table[(b + i) | 0] +
          (third * table[(c + i) | 0] + fourth * table[(d + i) | 0]);
      }
    }
  }
}

/** Scales a row to unit length. A zero row stays zero. */
export function normaliseRow(table: Float32Array, at: number, length: number): void {
  const norm = Math.sqrt(dotRows(table, at, table, at, length));
  if (norm > 0) for (let i = at; i < at + length; i++) table[i] /= norm;
}
