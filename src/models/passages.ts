import type { Batch } from '../candidates/batch.ts';

/** Mentions scored at once. It bounds the models' memory, since the engine cuts up a long text. */
const PASSAGE_MENTIONS = 512;

/** A run of a batch's documents, by their mentions. */
export interface Passage {
  from: number;
  to: number;
  /** [to - from] The document of each mention. */
  documents: Int32Array;
}

/** Packs whole documents into passages, leaving out those passages that have no candidate at all. */
export function* passagesOf(batch: Batch, size = PASSAGE_MENTIONS): Generator<Passage> {
  const starts = batch.documentStarts;
  for (let first = 0, next = 1; next < starts.length; first = next++) {
    const from = starts[first];
    while (next + 1 < starts.length && starts[next + 1] - from <= size) next++;
    const to = starts[next];
    const documents = new Int32Array(to - from);
    for (let d = first; d < next; d++) documents.fill(d, starts[d] - from, starts[d + 1] - from);
    if (batch.counts.subarray(from, to).some((count) => count > 0)) yield { from, to, documents };
  }
}

/** Copies a passage's result into the array that covers the whole batch. */
export function placeRows<T extends Float32Array | Int32Array>(
  whole: T,
  part: T,
  { from, to }: Passage,
): void {
  whole.set(part, (from * part.length) / (to - from));
}

/**
 * Gives [mentions, 2 * window]: the `window` mentions before each mention of a passage and those after it,
 * counted from the passage's start. Where the document has none, the mention itself stands.
 */
export function neighboursOf({ documents }: Passage, window: number): Int32Array {
  const neighbours = new Int32Array(documents.length * 2 * window);
  for (let m = 0, at = 0; m < documents.length; m++) {
    for (let other = m - window; other <= m + window; other++) {
      if (other !== m) neighbours[at++] = documents[other] === documents[m] ? other : m;
    }
  }
  return neighbours;
}

/** Where `other` stands in the window of `mention`, or -1. */
export function windowPosition(mention: number, other: number, window: number): number {
  const distance = other - mention;
  if (distance === 0 || Math.abs(distance) > window) return -1;
  return window + distance - (distance > 0 ? 1 : 0);
}
