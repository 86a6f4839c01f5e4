import { total } from './figures.ts';
import type { Judgement } from './judge.ts';

const BINS = 10;
export const CONFIDENT = 0.9;

export interface ReliabilityBin {
  from: number;
  to: number;
  count: number;
  /** The mean probability of the bin's answers, and the share of them that are right. */
  probability: number;
  accuracy: number;
}

export interface Calibration {
  /** Expected calibration error: the gap between probability and accuracy, averaged over the answers. */
  error: number;
  /** The bins that hold an answer. */
  bins: ReliabilityBin[];
  /** Links, so not NIL, shown at `CONFIDENT` or more, and the share of them that are right. */
  confidentLinks: number;
  confidentPrecision: number | null;
}

type Rated = Judgement & { probability: number };

/** Measured on the shown answers to gold mentions. Null for a system that gives no probabilities. */
export function calibrationOf(judgements: readonly Judgement[]): Calibration | null {
  const rated = judgements.filter(
    (judgement): judgement is Rated => judgement.gold !== undefined && judgement.probability !== undefined,
  );
  if (rated.length === 0) return null;
  const bins = Array.from({ length: BINS }, (_, index) => binOf(rated, index)).filter(({ count }) => count);
  const gaps = bins.map(({ count, probability, accuracy }) => count * Math.abs(probability - accuracy));
  const confident = rated.filter(({ answer, probability }) => answer && probability >= CONFIDENT);
  return {
    error: gaps.reduce((sum, gap) => sum + gap) / rated.length,
    bins,
    confidentLinks: confident.length,
    confidentPrecision: total(confident.map(({ right }) => [Number(right), 1])),
  };
}

function binOf(rated: readonly Rated[], index: number): ReliabilityBin {
  const inside = rated.filter(
    ({ probability }) => Math.max(0, Math.min(BINS - 1, Math.floor(probability * BINS))) === index,
  );
  return {
    from: index / BINS,
    to: (index + 1) / BINS,
    count: inside.length,
    probability: total(inside.map(({ probability }) => [probability, 1])) ?? 0,
    accuracy: total(inside.map(({ right }) => [Number(right), 1])) ?? 0,
  };
}
