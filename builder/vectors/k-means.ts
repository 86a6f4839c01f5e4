import { nearest, rowOf } from '../../src/vectors/vectors.ts';

const ITERATIONS = 8;

/** Gives [count, width] centroids of the [points, width] sample, which must be in random order. */
export function kMeans(sample: Float32Array, width: number, count: number): Float32Array {
  const points = sample.length / width;
  const centroids = new Float32Array(count * width);
  centroids.set(sample.subarray(0, centroids.length));
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const sums = new Float32Array(centroids.length);
    const sizes = new Int32Array(count);
    for (let point = 0; point < points; point++) {
      const centroid = nearest(centroids, width, sample, point * width);
      sizes[centroid]++;
      for (let i = 0; i < width; i++) sums[centroid * width + i] += sample[point * width + i];
    }
    for (const [centroid, size] of sizes.entries()) {
      if (size > 0)
        centroids.set(
          rowOf(sums, centroid, width).map((sum) => sum / size),
          centroid * width,
        );
    }
  }
  return centroids;
}
