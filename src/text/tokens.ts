import { fold } from './fold.ts';
import type { Span } from './span.ts';

/** A run of letters and digits; dotted abbreviations ("U.S.") and inner apostrophes ("O'Neill") stay whole. */
const WORD =
  /(?:\p{L}\.){2,}|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*(?:['’](?![sS](?![\p{L}\p{N}]))[\p{L}\p{N}\p{M}]+)*/gu;

export interface Word extends Span {
  /** The folded form, under which the pack knows the word. */
  key: string;
}

/** @param offset Where the text begins in a longer one, whose offsets the words then have. */
export function words(text: string, offset = 0): Word[] {
  const found: Word[] = [];
  for (const match of text.matchAll(WORD)) {
    const start = offset + match.index;
    found.push({ start, end: start + match[0].length, key: fold(match[0]) });
  }
  return found;
}
