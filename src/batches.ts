/** Runs of items whose sizes just reach `enough`. */
export function* batchesOf<T>(
  items: Iterable<T>,
  enough: number,
  sizeOf: (item: T) => number = () => 1,
): Generator<T[]> {
  let batch: T[] = [];
  let size = 0;
  for (const item of items) {
    batch.push(item);
    size += sizeOf(item);
    if (size < enough) continue;
    yield batch;
    batch = [];
    size = 0;
  }
  if (batch.length > 0) yield batch;
}

/** A batch is large enough to spread the cost of a model's call, and small enough to hold many times over. */
const BATCH = { documents: 256, characters: 50_000 };

/** Batches of a stream of texts. They start at `first` characters and double, for a quick first result. */
export async function* inBatches<T extends { text: string }>(
  documents: Iterable<T> | AsyncIterable<T>,
  first = BATCH.characters,
): AsyncGenerator<T[]> {
  let batch: T[] = [];
  let characters = 0;
  let enough = first;
  for await (const document of documents) {
    characters += document.text.length;
    if (batch.push(document) < BATCH.documents && characters < enough) continue;
    yield batch;
    batch = [];
    characters = 0;
    enough = Math.min(2 * enough, BATCH.characters);
  }
  if (batch.length > 0) yield batch;
}
