import type { Span } from '../text/span.ts';
import type { Tokens } from './scanner.ts';

/** A token begins, is inside, ends or is the whole of a name, or is outside any. */
export const BEGIN = 0;
export const INSIDE = 1;
export const LAST = 2;
export const WHOLE = 3;
export const OUTSIDE = 4;
export const TAGS = 5;

/** What may stand before `BEGIN`, `WHOLE` and `OUTSIDE`; and before `INSIDE` and `LAST`. */
const CLOSED = [OUTSIDE, WHOLE, LAST];
const OPEN = [BEGIN, INSIDE];

/** The tags that may come before each tag. */
export const PREDECESSORS = [CLOSED, OPEN, OPEN, CLOSED, CLOSED];

/**
 * The best tags (Viterbi) for `scores` [tokens, TAGS] and `transitions` [from, to]. The first and last
 * tokens are outside any name.
 */
export function bestTags(scores: Float32Array, transitions: ArrayLike<number>): Uint8Array {
  const length = scores.length / TAGS;
  const back = new Uint8Array(scores.length);
  let previous = new Float64Array(TAGS).fill(Number.NEGATIVE_INFINITY, 0, OUTSIDE);
  let current = new Float64Array(TAGS);
  for (let at = 1; at < length; at++) {
    for (let tag = 0; tag < TAGS; tag++) {
      const froms = PREDECESSORS[tag];
      let best = froms[0];
      let most = previous[best] + transitions[best * TAGS + tag];
      for (let i = 1; i < froms.length; i++) {
        const score = previous[froms[i]] + transitions[froms[i] * TAGS + tag];
        if (score > most) {
          most = score;
          best = froms[i];
        }
      }
      current[tag] = most + scores[at * TAGS + tag];
      back[at * TAGS + tag] = best;
    }
    const spare = previous;
    previous = current;
    current = spare;
  }
  const tags = new Uint8Array(length).fill(OUTSIDE);
  for (let at = length - 1; at > 0; at--) tags[at - 1] = back[at * TAGS + tags[at]];
  return tags;
}

export function tagName(tags: Uint8Array, first: number, last: number): void {
  tags.fill(INSIDE, first, last);
  tags[first] = BEGIN;
  tags[last] = first === last ? WHOLE : LAST;
}

export function taggedSpans({ starts, ends }: Tokens, tags: Uint8Array): Span[] {
  const spans: Span[] = [];
  let start = 0;
  for (let at = 0; at < tags.length; at++) {
    if (tags[at] === BEGIN || tags[at] === WHOLE) start = starts[at];
    if (tags[at] === LAST || tags[at] === WHOLE) spans.push({ start, end: ends[at] });
  }
  return spans;
}
