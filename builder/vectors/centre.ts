import { addScaled, isZero, normalise, rowOf } from '../../src/vectors/vectors.ts';

/** Gives the vectors unit length and no common direction, which would raise every cosine. Zeros stay. */
export function centre(table: Float32Array, dim: number): void {
  const mean = new Float32Array(dim);
  const used: number[] = [];
  for (let row = 0; row < table.length / dim; row++) {
    const vector = rowOf(table, row, dim);
    if (isZero(vector)) continue;
    addScaled(mean, normalise(vector), 1);
    used.push(row);
  }
  for (const row of used) {
    const vector = rowOf(table, row, dim);
    addScaled(vector, mean, -1 / (used.length + 1));
    normalise(vector);
  }
}
