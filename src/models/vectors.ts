// These read rows of a table in place, since a view of each row would cost more than the arithmetic.

export function dot(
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
  for (const end = aStart + length - 3; i < end; i += 4, j += 4) {
    first += a[i] * b[j];
    second += a[i + 1] * b[j + 1];
    third += a[i + 2] * b[j + 2];
    fourth += a[i + 3] * b[j + 3];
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
  for (let i = 0; i < length; i++) sums[at + i] += scale * table[from + i];
}

/** Scales a row to unit length. A zero row stays zero. */
export function normaliseRow(table: Float32Array, at: number, length: number): void {
  const norm = Math.sqrt(dot(table, at, table, at, length));
  if (norm > 0) for (let i = at; i < at + length; i++) table[i] /= norm;
}
