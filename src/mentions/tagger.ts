import { bytesOf, Columns, packColumns } from '../pack/columns.ts';
import { addContextFeatures, addWordFeatures, FEATURE_BITS, Features, REACH } from './features.ts';
import { type Form, isWord, Shape } from './forms.ts';
import { encodeHashTable, HashTable } from './hash-table.ts';
import type { Term } from './lexicon.ts';
import type { Reading } from './reading.ts';
import { BEGIN, INSIDE, LAST, OUTSIDE, TAGS, WHOLE } from './tags.ts';

/** A feature has a weight for each tag but `OUTSIDE`, which always scores 0. */
export const ROW = 4;

/** A linear-chain CRF, in whole steps of one size. */
export interface Weights {
  /** By feature code: `ROW` signed bytes, the first tag's lowest. */
  rows: Map<number, number>;
  /** [from, to] */
  transitions: Int8Array;
}

export function encodeWeights({ rows, transitions }: Weights): Uint8Array {
  return packColumns([encodeHashTable(rows), bytesOf(transitions)]);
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
  private readonly table: HashTable;
  private readonly features = new Features();
  private readonly sums = new Int16Array(ROW);

  constructor(weights: Uint8Array) {
    const columns = new Columns(weights);
    this.table = new HashTable(columns.bytes(0), FEATURE_BITS);
    this.transitions = new Int8Array(columns.buffer(1));
  }

  /** [tokens, TAGS] */
  score(reading: Reading): Float32Array {
    const { forms, casing, open } = reading;
    const { sums } = this;
    const scores = new Float32Array(forms.length * TAGS);
    for (let at = 0; at < forms.length; at++) {
      if (!open[at]) {
        restrict(scores, at, 1 << OUTSIDE);
        continue;
      }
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
    const { codes, count } = this.features;
    let begin = 0;
    let inside = 0;
    let last = 0;
    let whole = 0;
    for (let i = 0; i < count; i++) {
      const row = this.table.get(codes[i]);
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
