/** Writes the softmax of `sharpness` times `count` scores to `into`, and gives the log of its denominator. */
export function softmax(
  scores: Float32Array,
  at: number,
  count: number,
  into: Float32Array | number[],
  sharpness = 1,
): number {
  let best = Number.NEGATIVE_INFINITY;
  for (let i = 0; i < count; i++) best = Math.max(best, scores[at + i]);
  let sum = 0;
  for (let i = 0; i < count; i++) {
    into[i] = Math.exp(sharpness * (scores[at + i] - best));
    sum += into[i];
  }
  for (let i = 0; i < count; i++) into[i] /= sum;
  return sharpness * best + Math.log(sum);
}

/** The slot with the best of `count` scores; the first of equals. */
export function bestSlot(scores: Float32Array, at: number, count: number): number {
  let best = 0;
  for (let slot = 1; slot < count; slot++) if (scores[at + slot] > scores[at + best]) best = slot;
  return best;
}
