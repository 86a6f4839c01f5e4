import { bytesOf, Columns, packColumns } from '../pack/columns.ts';
import { addContextFeatures, addWordFeatures, Features, REACH } from './features.ts';
import { type Form, isWord, Shape } from './forms.ts';
import type { Term } from './lexicon.ts';
import type { Reading } from './reading.ts';
import { MARGIN } from './scanner.ts';
import { BEGIN, INSIDE, LAST, OUTSIDE, TAGS, WHOLE } from './tags.ts';

/** A row has a weight for each tag but `OUTSIDE`, which always scores 0. */
export const ROW = 4;

/** A linear-chain CRF, in whole steps of one size. */
export interface Weights {
  /** [2 ** ROW_BITS, ROW] */
  table: Int8Array;
  /** [from, to] */
  transitions: Int8Array;
}

export function encodeWeights({ table, transitions }: Weights): Uint8Array {
  return packColumns([bytesOf(table), bytesOf(transitions)]);
}

export function decodeWeights(file: Uint8Array): Weights {
  const columns = new Columns(file);
  return { table: new Int8Array(columns.buffer(0)), transitions: new Int8Array(columns.buffer(1)) };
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
  private readonly features = new Features();

  constructor(readonly weights: Weights) {}

  /** [tokens, TAGS] */
  score(reading: Reading): Float32Array {
    const { forms, casing } = reading;
    const scores = new Float32Array(forms.length * TAGS);
    const own = forms.map((term, at) => term.scores[casing[at]] ?? this.sumWord(term, casing[at]));
    const sums = new Int16Array(ROW);
    for (let at = 0; at < forms.length; at++) {
      if (at >= MARGIN && at < forms.length - MARGIN) {
        addContextFeatures(this.features, reading, at);
        this.sum(sums, 0);
        for (let tag = 0; tag < ROW; tag++) {
          let score = sums[tag];
          for (let near = 0; near <= 2 * REACH; near++) score += own[at + near - REACH][near * ROW + tag];
          scores[at * TAGS + tag] = score;
        }
      }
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
    const { table } = this.weights;
    const { rows, count } = this.features;
    let begin = 0;
    let inside = 0;
    let last = 0;
    let whole = 0;
    for (let i = 0; i < count; i++) {
      const row = rows[i] * ROW;
      begin += table[row + BEGIN];
      inside += table[row + INSIDE];
      last += table[row + LAST];
      whole += table[row + WHOLE];
    }
    into[at + BEGIN] = begin;
    into[at + INSIDE] = inside;
    into[at + LAST] = last;
    into[at + WHOLE] = whole;
    this.features.count = 0;
  }
}
