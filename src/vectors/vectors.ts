import { addRow, dotRows, normaliseRow } from './rows.ts';

export function dot(a: Float32Array, b: Float32Array): number {
  return dotRows(a, 0, b, 0, a.length);
}

export function isZero(vector: Float32Array): boolean {
  return dot(vector, vector) === 0;
}

export function addScaled(sum: Float32Array, vector: Float32Array, scale: number): void {
  addRow(sum, 0, vector, 0, sum.length, scale);
}

/** Scales to unit length in place. A zero vector stays zero. */
export function normalise(vector: Float32Array): Float32Array {
  normaliseRow(vector, 0, vector.length);
  return vector;
}

/** A view of one row of a `[rows, dim]` table. */
export function rowOf(table: Float32Array, row: number, dim: number): Float32Array {
  return table.subarray(row * dim, (row + 1) * dim);
}

/** Which of the `[count, width]` centroids is nearest to the `width` values of `vector` from `offset`. */
export function nearest(centroids: Float32Array, width: number, vector: Float32Array, offset = 0): number {
  let best = 0;
  let least = Infinity;
  for (let at = 0, centroid = 0; at < centroids.length; at += width, centroid++) {
    let distance = 0;
    for (let i = 0; i < width; i++) {
      const gap = centroids[at + i] - vector[offset + i];
      distance += gap * gap;
    }
    if (distance < least) {
      least = distance;
      best = centroid;
    }
  }
  return best;
}
