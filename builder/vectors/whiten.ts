import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { dot, isZero, normalise, rowOf } from '../../src/vectors/vectors.ts';

/** A half would give every direction the same variance, and so raise the noise in the weakest. */
const POWER = 0.4;
/** Added to each variance, as a share of the mean one. */
const RIDGE = 0.05;
const SAMPLE = 8000;

/**
 * A few broad subjects take most of the variance of trained vectors, so that all of one sport looks alike.
 * This evens the directions out, by one map for all the tables. The vectors keep unit length.
 */
export function whiten(tables: readonly Float32Array[], dim: number): void {
  const sample = tables.flatMap((table) => sampleOf(table, dim));
  if (sample.length === 0) return;
  const covariance = new Matrix(sample).gram().div(sample.length);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(covariance, {
    assumeSymmetric: true,
  });
  const scales = Matrix.diag(realEigenvalues.map((variance) => (variance + RIDGE / dim) ** -POWER));
  const map = eigenvectorMatrix
    .mmul(scales)
    .mmul(eigenvectorMatrix.transpose())
    .to2DArray()
    .map((row) => Float32Array.from(row));
  const before = new Float32Array(dim);
  for (const table of tables) {
    for (let row = 0; row < table.length / dim; row++) {
      const vector = rowOf(table, row, dim);
      if (isZero(vector)) continue;
      before.set(vector);
      for (let i = 0; i < dim; i++) vector[i] = dot(map[i], before);
      normalise(vector);
    }
  }
}

function sampleOf(table: Float32Array, dim: number): number[][] {
  const sample: number[][] = [];
  const rows = table.length / dim;
  for (let row = 0; row < rows; row += Math.ceil(rows / SAMPLE)) {
    const vector = rowOf(table, row, dim);
    if (!isZero(vector)) sample.push(Array.from(vector));
  }
  return sample;
}
