/** A warm figure is the median of as many runs as fit in this time, within these bounds. */
const WARM = { milliseconds: 400, least: 2, most: 21 };

export type Timed<T> = T & { milliseconds: number };

export async function timed<T extends object>(work: () => Promise<T>): Promise<Timed<T>> {
  const start = performance.now();
  const result = await work();
  return { ...result, milliseconds: performance.now() - start };
}

/**
 * Repeats each piece of work, and gives its run of median time; the faster of two. They take turns, so that
 * the first does not pay alone for code that is not yet compiled, nor any for a busy moment.
 */
export async function medians<T extends object>(works: (() => Promise<T>)[]): Promise<Timed<T>[]> {
  const runs = works.map((): Timed<T>[] => []);
  const end = performance.now() + WARM.milliseconds * works.length;
  for (let round = 0; round < WARM.least || (round < WARM.most && performance.now() < end); round++) {
    for (const [i, work] of works.entries()) runs[i].push(await timed(work));
  }
  return runs.map((own) => own.sort((a, b) => a.milliseconds - b.milliseconds)[(own.length - 1) >> 1]);
}
