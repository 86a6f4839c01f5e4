import type { ExplainedCandidate, Explanation } from '../../linker/explanation.ts';

export interface Step {
  name: string;
  /** Where there is little room. */
  short: string;
  caption: string;
  /** Whether candidates hear from their neighbours in this step. */
  convolves?: boolean;
}

const PRIOR: Step = {
  name: 'Prior',
  short: 'Prior',
  caption: 'The name alone: how often it links to each entity. No word of the text has been read yet (§2.1).',
};
const ENCODER: Step = {
  name: 'Encoder',
  short: 'Enc.',
  caption:
    'A small network scores each candidate by itself, from its prior, its spelling, the words that it attends to and the neighbours’ names (§3.2, §4.2).',
};
const FINAL: Step = {
  name: 'Final',
  short: 'Final',
  caption:
    'The last scores, calibrated, with a share left for NIL. Step back, or press play, to see how NCEL got here from the prior.',
};

function convolution(t: number, window: number): Step {
  const caption =
    t === 1
      ? 'Each candidate hears from the related candidates in its window, the likely ones loudest, so those that fit together rise together. The paper writes σ(Ã h W) (§4.2).'
      : `The neighbours have heard from their own windows by now, so evidence arrives from up to ${t * window} mentions away: the paper’s chain (§3.3).`;
  return { name: `Convolution ${t}`, short: `C${t}`, caption, convolves: true };
}

export function stepsOf({ mentions, windows }: Explanation): Step[] {
  const stages = Math.max(1, ...mentions.map(({ candidates }) => candidates[0]?.stages.length ?? 0));
  const convolutions = Array.from({ length: stages - 1 }, (_, t) => convolution(t + 1, windows.ncel));
  return [PRIOR, ENCODER, ...convolutions, FINAL];
}

/** A candidate's probability at each of `stepsOf`. */
export function courseOf({ probabilities, stages }: ExplainedCandidate): number[] {
  return [probabilities.prior, ...stages, probabilities.ncel];
}

/** The slot of the likeliest candidate at a step. */
export function leaderAt(candidates: readonly ExplainedCandidate[], step: number): number {
  const probabilities = candidates.map((candidate) => courseOf(candidate)[step]);
  return probabilities.indexOf(Math.max(...probabilities));
}
