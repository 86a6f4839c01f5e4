import { seededRandom } from '../random.ts';
import { type Ratio, sum, total } from './figures.ts';

// Mentions of one document are far from independent, so whole documents are resampled and swapped.

const SEED = 1;
const RESAMPLES = 1000;
const SHUFFLES = 9999;
/** Sums taken in another order differ in their last digits. */
const ROUNDING = 1e-12;

export type Interval = [low: number, high: number];

/** The 95% percentile bootstrap interval of a figure, given its ratio in each document. */
export function interval(ratios: readonly Ratio[]): Interval | null {
  return bootstrap(ratios.length, (sample) => total(sample.map((i) => ratios[i])));
}

export interface PairedTest {
  /** The first system's figure less the second's. */
  difference: number;
  interval: Interval | null;
  /** Two-sided: how often a difference this large arises when the systems swap answers at random. */
  pValue: number;
}

/** A paired randomisation test of two systems on the same documents. */
export function pairedTest(first: readonly Ratio[], second: readonly Ratio[]): PairedTest {
  const difference = gap(first, second);
  return {
    difference,
    interval: bootstrap(first.length, (sample) =>
      gap(
        sample.map((i) => first[i]),
        sample.map((i) => second[i]),
      ),
    ),
    pValue: (1 + shufflesAsExtreme(first, second, Math.abs(difference))) / (1 + SHUFFLES),
  };
}

function gap(first: readonly Ratio[], second: readonly Ratio[]): number {
  return (total(first) ?? 0) - (total(second) ?? 0);
}

function shufflesAsExtreme(first: readonly Ratio[], second: readonly Ratio[], observed: number): number {
  const random = seededRandom(SEED);
  const [a, b] = [sum(first), sum(second)];
  // Swapping a document moves its difference from one system to the other, so only those that differ count.
  const differences = first
    .map(([part, whole], i): Ratio => [part - second[i][0], whole - second[i][1]])
    .filter(([part, whole]) => part !== 0 || whole !== 0);
  let extreme = 0;
  for (let shuffle = 0; shuffle < SHUFFLES; shuffle++) {
    const [part, whole] = sum(differences.filter(() => random() < 0.5));
    const shuffled = gap([[a[0] - part, a[1] - whole]], [[b[0] + part, b[1] + whole]]);
    if (Math.abs(shuffled) >= observed - ROUNDING) extreme++;
  }
  return extreme;
}

function bootstrap(documents: number, figure: (sample: number[]) => number | null): Interval | null {
  if (documents < 2) return null;
  const random = seededRandom(SEED);
  const sample = new Array<number>(documents);
  const values: number[] = [];
  for (let round = 0; round < RESAMPLES; round++) {
    for (let i = 0; i < documents; i++) sample[i] = Math.floor(random() * documents);
    const value = figure(sample);
    if (value !== null) values.push(value);
  }
  if (values.length === 0) return null;
  values.sort((a, b) => a - b);
  const cut = Math.floor(values.length * 0.025);
  return [values[cut], values[values.length - 1 - cut]];
}
