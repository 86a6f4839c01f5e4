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
 * The best tags for `scores` [tokens, TAGS] and `transitions` [from, to]. Tokens that are not `open`, as
 * the first and last never are, are outside any name, so each run of the others is settled by itself.
 */
export function bestTags(scores: Float32Array, transitions: Int8Array, open: Uint8Array): Uint8Array {
  const tags = new Uint8Array(open.length).fill(OUTSIDE);
  const back = new Uint8Array(scores.length);
  for (let first = open.indexOf(1); first > 0; ) {
    const end = open.indexOf(0, first);
    viterbi(scores, transitions, back, first, end);
    for (let at = end; at > first; at--) tags[at - 1] = back[at * TAGS + tags[at]];
    first = open.indexOf(1, end);
  }
  return tags;
}

/** The best score of a path to each tag of the current token. */
const paths = new Float64Array(TAGS);
const nextPaths = new Float64Array(TAGS);

/** Writes each tag's best predecessor into `back`, for the tokens from `first` up to and with `end`. */
function viterbi(scores: Float32Array, moves: Int8Array, back: Uint8Array, first: number, end: number): void {
  for (let tag = 0; tag < TAGS; tag++) paths[tag] = tag === OUTSIDE ? 0 : Number.NEGATIVE_INFINITY;
  for (let at = first * TAGS; at <= end * TAGS; at += TAGS) {
    for (let tag = 0; tag < TAGS; tag++) {
      // `PREDECESSORS` as a range, which is several times quicker to walk.
      const continues = tag === INSIDE || tag === LAST;
      let best = continues ? BEGIN : LAST;
      let most = paths[best] + moves[best * TAGS + tag];
      for (let from = best + 1; from <= (continues ? INSIDE : OUTSIDE); from++) {
        const score = paths[from] + moves[from * TAGS + tag];
        if (score < most) continue;
        most = score;
        best = from;
      }
      nextPaths[tag] = most + scores[at + tag];
      back[at + tag] = best;
    }
    for (let tag = 0; tag < TAGS; tag++) paths[tag] = nextPaths[tag];
  }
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
