import { Shape } from './forms.ts';
import { capitalsOf, fameOf, type Gazetteer, linkedOf, matchPhrases } from './gazetteer.ts';
import type { Reading } from './reading.ts';
import { MARGIN } from './scanner.ts';
import { OUTSIDE, tagName } from './tags.ts';

/** A phrase that Wikipedia writes in lower case, and links often enough for its fame. */
function isTopic(entry: number): boolean {
  return capitalsOf(entry) <= 4 && linkedOf(entry) >= 3 && linkedOf(entry) + fameOf(entry) >= 5;
}

/** Tags the longest common nouns ("inflation", "central bank") among the tokens that no name holds. */
export function tagCommonNouns({ forms }: Reading, gazetteer: Gazetteer, tags: Uint8Array): void {
  let longest = -1;
  const consider = (first: number, last: number, entry: number): void => {
    if (isTopic(entry) && tags.subarray(first, last + 1).every((tag) => tag === OUTSIDE)) longest = last;
  };
  for (let at = MARGIN; at < forms.length - MARGIN; at++) {
    const { shape, key, entry } = forms[at];
    if (tags[at] !== OUTSIDE || shape > Shape.upper) continue;
    if (key.length > 2) consider(at, at, entry);
    matchPhrases(forms, at, gazetteer, consider);
    if (longest >= at) tagName(tags, at, longest);
  }
}
