import { bytesOf, Columns, packColumns } from '../pack/columns.ts';
import { addContextFeatures, addWordFeatures, CHECK_BITS, Features, REACH, SLOT_BITS } from './features.ts';
import { type Form, isWord, Shape } from './forms.ts';
import type { Term } from './lexicon.ts';
import type { Reading } from './reading.ts';
import { BEGIN, INSIDE, LAST, OUTSIDE, TAGS, WHOLE } from './tags.ts';

/** A feature has a weight for each tag but `OUTSIDE`, which always scores 0. */
export const ROW = 4;

/** A linear-chain CRF, in whole steps of one size. */
export interface Weights {
  /** By feature code, with at most one code in a slot: `ROW` signed bytes, the first tag's lowest. */
  rows: Map<number, number>;
  /** [from, to] */
  transitions: Int8Array;
}

const CHECK = (1 << CHECK_BITS) - 1;

/** Columns: each slot's check plus one (0 if it is empty), the transitions, and the full slots' weights by tag. */
export function encodeWeights({ rows, transitions }: Weights): Uint8Array {
  const sorted = [...rows].sort((a, b) => a[0] - b[0]);
  const checks = new Uint8Array(1 << SLOT_BITS);
  for (const [code] of sorted) checks[code >> CHECK_BITS] = (code & CHECK) + 1;
  const planes = Array.from({ length: ROW }, (_, tag) =>
    Uint8Array.from(sorted, ([, row]) => row >> (8 * tag)),
  );
  return packColumns([checks, bytesOf(transitions), ...planes]);
}

/** The tags that a token may take, as bits: a name begins with a word, and ends with one or its mark. */
export function allowedTags(form: Form): number {
  if (isWord(form)) return (1 << TAGS) - 1;
  if (form.shape >= Shape.address) return 1 << OUTSIDE;
  const mayEnd = form.shape === Shape.possessive || form.key === '.' || form.key === '!';
  return (1 << OUTSIDE) | (1 << INSIDE) | (mayEnd ? 1 << LAST : 0);
}

/** Rules out, in `scores` [tokens, TAGS], the tags of one token that are not among `allowed`. */
export function restrict(scores: Float32Array, at: number, allowed: number): void {
  for (let tag = 0; tag < TAGS; tag++) {
    if (!(allowed & (1 << tag))) scores[at * TAGS + tag] = Number.NEGATIVE_INFINITY;
  }
}

/** Scores tags. It keeps its sums on the terms, so a scanner serves one tagger only. */
export class Tagger {
  readonly transitions: Int8Array;
  private readonly checks: Uint8Array;
  private readonly rows = new Int32Array(1 << SLOT_BITS);
  private readonly features = new Features();
  private readonly sums = new Int16Array(ROW);

  constructor(weights: Uint8Array) {
    const columns = new Columns(weights);
    this.checks = columns.bytes(0);
    this.transitions = new Int8Array(columns.buffer(1));
    const [a, b, c, d] = [2, 3, 4, 5].map((column) => columns.bytes(column));
    for (let slot = 0, at = 0; at < a.length; slot++) {
      if (!this.checks[slot]) continue;
      this.rows[slot] = a[at] | (b[at] << 8) | (c[at] << 16) | (d[at] << 24);
      at++;
    }
  }

  /** [tokens, TAGS], for the tokens that are open. */
  score(reading: Reading): Float32Array {
    const { forms, casing, open } = reading;
    const { sums } = this;
    const scores = new Float32Array(forms.length * TAGS);
    for (let at = 0; at < forms.length; at++) {
      if (!open[at]) continue;
      addContextFeatures(this.features, reading, at);
      this.sum(sums, 0);
      for (let near = 0; near <= 2 * REACH; near++) {
        const other = at + near - REACH;
        const own = forms[other].scores[casing[other]] ?? this.sumWord(forms[other], casing[other]);
        for (let tag = 0; tag < ROW; tag++) sums[tag] += own[near * ROW + tag];
      }
      for (let tag = 0; tag < ROW; tag++) scores[at * TAGS + tag] = sums[tag];
      if (!isWord(forms[at])) restrict(scores, at, allowedTags(forms[at]));
    }
    return scores;
  }

  /** [offset, ROW] */
  private sumWord(term: Term, casing: number): Int16Array {
    const sums = new Int16Array((2 * REACH + 1) * ROW);
    for (let offset = -REACH; offset <= REACH; offset++) {
      addWordFeatures(this.features, term, casing, offset);
      this.sum(sums, (offset + REACH) * ROW);
    }
    term.scores[casing] = sums;
    return sums;
  }

  /** Writes the total of the collected features' rows, and clears them. */
  private sum(into: Int16Array, at: number): void {
    const { checks, rows } = this;
    const { codes, count } = this.features;
    let begin = 0;
    let inside = 0;
    let last = 0;
    let whole = 0;
    for (let i = 0; i < count; i++) {
      const slot = codes[i] >> CHECK_BITS;
      // All ones where the check agrees. A branch here would be mispredicted half of the time.
      const row = rows[slot] & (((checks[slot] ^ ((codes[i] & CHECK) + 1)) - 1) >> 31);
      begin += (row << 24) >> 24;
      inside += (row << 16) >> 24;
      last += (row << 8) >> 24;
      whole += row >> 24;
    }
    into[at + BEGIN] = begin;
    into[at + INSIDE] = inside;
    into[at + LAST] = last;
    into[at + WHOLE] = whole;
    this.features.count = 0;
  }
}
