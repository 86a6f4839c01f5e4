const SLICE_MS = 12;

function nextTask(): Promise<void> {
  // Unlike a timer, a message is not held back in a hidden tab.
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/** Maps a long list a slice at a time, so that keys and painting get their turn. */
export async function mapInSlices<T, U>(
  items: Iterable<T>,
  map: (item: T) => U,
  signal?: AbortSignal,
): Promise<U[]> {
  const results: U[] = [];
  let sliceStart = performance.now();
  for (const item of items) {
    results.push(map(item));
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await nextTask();
    signal?.throwIfAborted();
    sliceStart = performance.now();
  }
  return results;
}
