/** A warm figure is the median of as many runs as fit in this time, within these bounds. */
const WARM = { milliseconds: 500, least: 2, most: 15 };

export type Timed<T> = T & { milliseconds: number };

export async function timed<T extends object>(work: () => Promise<T>): Promise<Timed<T>> {
  const start = performance.now();
  const result = await work();
  return { ...result, milliseconds: performance.now() - start };
}

/** Repeats `work`, and gives the run of median time; the faster of two. */
export async function median<T extends object>(work: () => Promise<T>): Promise<Timed<T>> {
  const runs: Timed<T>[] = [];
  const end = performance.now() + WARM.milliseconds;
  while (runs.length < WARM.least || (runs.length < WARM.most && performance.now() < end))
    runs.push(await timed(work));
  return runs.sort((a, b) => a.milliseconds - b.milliseconds)[(runs.length - 1) >> 1];
}
