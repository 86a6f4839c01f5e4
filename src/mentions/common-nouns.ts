import { Shape } from './forms.ts';
import { capitalsOf, fameOf, type Gazetteer, linkedOf, matchPhrases } from './gazetteer.ts';
import type { Reading } from './reading.ts';
import { MARGIN } from './scanner.ts';
import { OUTSIDE, tagName } from './tags.ts';

/** Longer matches are more often strangers under a name's hash than nouns. */
const MOST_TOKENS = 5;

/** A phrase that Wikipedia may write in lower case, and links often enough for its fame. */
function isTopic(entry: number): boolean {
  return capitalsOf(entry) <= 5 && (linkedOf(entry) >= 5 || linkedOf(entry) + fameOf(entry) >= 6);
}

/** Tags the longest common nouns ("inflation", "central bank") among the tokens that no name holds. */
export function tagCommonNouns({ forms }: Reading, gazetteer: Gazetteer, tags: Uint8Array): void {
  let longest = -1;
  const consider = (first: number, last: number, entry: number): void => {
    if (!isTopic(entry) || last - first >= MOST_TOKENS) return;
    if (tags.subarray(first, last + 1).every((tag) => tag === OUTSIDE)) longest = last;
  };
  for (let at = MARGIN; at < forms.length - MARGIN; at++) {
    const { shape, key, entry } = forms[at];
    if (tags[at] !== OUTSIDE || shape > Shape.upper || key === 'the') continue;
    if (key.length > 2) consider(at, at, entry);
    matchPhrases(forms, at, gazetteer, consider);
    if (longest >= at) tagName(tags, at, longest);
  }
}
