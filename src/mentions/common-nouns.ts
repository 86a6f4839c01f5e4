import { Shape } from './forms.ts';
import { capitalsOf, fameOf, linkedOf } from './gazetteer.ts';
import type { Reading } from './reading.ts';
import { OUTSIDE, tagName, WHOLE } from './tags.ts';

/** A phrase that Wikipedia writes in lower case, and links often enough for its fame. */
function isTopic(entry: number): boolean {
  return capitalsOf(entry) <= 4 && linkedOf(entry) >= 3 && linkedOf(entry) + fameOf(entry) >= 5;
}

/** Tags common nouns ("inflation", "central bank") among the tokens that no name holds. */
export function tagCommonNouns({ forms, phrase, phraseFirst, phraseLast }: Reading, tags: Uint8Array): void {
  for (let at = 0; at < forms.length; at++) {
    if (tags[at] !== OUTSIDE) continue;
    const last = phraseLast[at];
    const opensTopic = phraseFirst[at] === at && isTopic(phrase[at]);
    if (opensTopic && tags.subarray(at, last + 1).every((tag) => tag === OUTSIDE)) {
      tagName(tags, at, last);
    } else if (forms[at].shape <= Shape.upper && forms[at].key.length > 2 && isTopic(forms[at].entry)) {
      tags[at] = WHOLE;
    }
  }
}
