import type { Batch } from '../../candidates/batch.ts';
import { FEATURES } from '../../candidates/features.ts';
import { OPTION_FEATURES } from '../../candidates/option-features.ts';
import type { Sparse } from '../../compute/sparse.ts';
import { type Passage, placeRows, windowPosition } from '../passages.ts';
import type { FactorGraphTrace } from '../trace.ts';
import { localScores, pairScores, type Rollout, withTemplates } from './factors.ts';
import { isPairTemplate, isShort } from './templates.ts';

/** The parts of `otherFeatures`: the features of the name alone, then the rest by their group. */
const PARTS = ['name', 'local', 'embedding', 'global'];
const PART_OF = FEATURES.map(({ name, group }) =>
  group === 'local' && OPTION_FEATURES.includes(name) ? 'name' : group,
);

function withPart(rollout: Rollout, part: string | undefined): Rollout {
  const kept = (weight: number, i: number): number =>
    !part || PART_OF[rollout.plan.columns[i]] === part ? weight : 0;
  return { ...rollout, long: rollout.long.map(kept), short: rollout.short.map(kept) };
}

export function emptyTrace(batch: Batch, window: number, templates: readonly string[]): FactorGraphTrace {
  const { mentions, slots, documentStarts } = batch;
  const short = new Uint8Array(mentions);
  for (let d = 0; d + 1 < documentStarts.length; d++) {
    short.fill(Number(isShort(batch, d)), documentStarts[d], documentStarts[d + 1]);
  }
  return {
    window,
    templates: templates.flatMap((name) =>
      (name === 'otherFeatures' ? PARTS : [undefined]).map((part) => ({
        name,
        part,
        pair: isPairTemplate(name),
        contributions: new Float32Array(mentions * slots),
      })),
    ),
    scores: new Float32Array(mentions * slots),
    pairScores: new Float32Array(mentions * slots * 2 * window * slots),
    short,
    start: new Int32Array(mentions),
    state: new Int32Array(mentions),
    moves: [],
  };
}

interface Search extends Pick<FactorGraphTrace, 'start' | 'state' | 'moves'> {
  pairs: Sparse;
}

/** A template's contribution is the conditional score with that template alone. */
export function tracePassage(
  trace: FactorGraphTrace,
  rollout: Rollout,
  passage: Passage,
  search: Search,
): void {
  const { slots } = rollout.batch;
  for (const { name, part, pair, contributions } of trace.templates) {
    const alone = withPart(withTemplates(rollout, [name]), part);
    const scores = pair
      ? scoresGiven(pairScores(alone, passage), search.state, slots)
      : localScores(alone, passage, 0).values;
    placeRows(contributions, scores, passage);
  }
  placeRows(trace.pairScores, byWindow(search.pairs, trace.window, slots), passage);
  placeRows(trace.start, search.start, passage);
  placeRows(trace.state, search.state, passage);
  const firstStep = (trace.moves.at(-1)?.step ?? -1) + 1;
  for (const move of search.moves) {
    trace.moves.push({ ...move, mention: passage.from + move.mention, step: firstStep + move.step });
  }
}

function forEachPair(pairs: Sparse, visit: (place: number, other: number, score: number) => void): void {
  const { starts, columns, values } = pairs;
  for (let place = 0; place + 1 < starts.length; place++) {
    for (let at = starts[place]; at < starts[place + 1]; at++) visit(place, columns[at], values[at]);
  }
}

function scoresGiven(pairs: Sparse, state: Int32Array, slots: number): Float32Array {
  const scores = new Float32Array(state.length * slots);
  forEachPair(pairs, (place, other, score) => {
    if (state[Math.floor(other / slots)] === other % slots) scores[place] += score;
  });
  return scores;
}

function byWindow(pairs: Sparse, window: number, slots: number): Float32Array {
  const scores = new Float32Array((pairs.starts.length - 1) * 2 * window * slots);
  forEachPair(pairs, (place, other, score) => {
    const position = windowPosition(Math.floor(place / slots), Math.floor(other / slots), window);
    scores[(place * 2 * window + position) * slots + (other % slots)] = score;
  });
  return scores;
}
