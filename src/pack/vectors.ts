import { addRow, dot as dotRows, normaliseRow } from '../models/vectors.ts';

const SLAB_FLOATS = 4096;

/** Hands out vectors of zeros as views of larger buffers, since a buffer of its own costs more than its sums. */
export class Slab {
  private floats = new Float32Array();
  private used = 0;

  take(length: number): Float32Array {
    if (this.used + length > this.floats.length) {
      this.floats = new Float32Array(Math.max(length, SLAB_FLOATS));
      this.used = 0;
    }
    this.used += length;
    return this.floats.subarray(this.used - length, this.used);
  }
}

export function dot(a: Float32Array, b: Float32Array): number {
  return dotRows(a, 0, b, 0, a.length);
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
