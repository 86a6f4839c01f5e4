import { extendHash, Shape } from './forms.ts';
import { capitalsOf, fameOf, type Gazetteer, linkedOf } from './gazetteer.ts';
import type { Term } from './lexicon.ts';
import type { Reading } from './reading.ts';
import { BEGIN, INSIDE, LAST, OUTSIDE, tagName, WHOLE } from './tags.ts';

const SUFFIXES = new Set(['inc', 'ltd', 'llc', 'llp', 'plc', 'jr', 'sr']);

/** Gives names the endings that the training texts part from them: "Higgs boson", "Tarn, Inc", "Macy's". */
export function joinEndings(reading: Reading, gazetteer: Gazetteer, tags: Uint8Array): void {
  const { forms } = reading;
  let unpossessed: Set<Term> | undefined;
  let first = 0;
  for (let at = 0; at < tags.length; at++) {
    if (tags[at] === BEGIN || tags[at] === WHOLE) first = at;
    if (tags[at] === BEGIN || tags[at] === INSIDE || tags[at] === OUTSIDE) continue;
    const [name, next, after] = [forms[first], forms[at + 1], forms[at + 2]];
    if (hasNounEnding(reading, tags, first, at)) tagName(tags, first, reading.phraseLast[at]);
    else if (next.key === ',') {
      const last = tags[at + 3] === LAST && forms[at + 3].key === '.' ? at + 3 : at + 2;
      const isPart = SUFFIXES.has(after.key) || (first === at && endsFamousName(name, after, gazetteer));
      if (isPart && tags[last] !== BEGIN) tagName(tags, first, last);
    } else if (
      next.shape === Shape.possessive &&
      tags[at] !== LAST &&
      isPossessiveName(name, next, gazetteer)
    ) {
      // A text that also has a plain "Macy" is about someone of that name.
      unpossessed ??= new Set(forms.filter((_, i) => forms[i + 1]?.shape !== Shape.possessive));
      if (!unpossessed.has(name)) tagName(tags, at, at + 1);
    }
  }
}

/** The name begins a term that is mostly a link, and is not famous by itself as in "French cuisine". */
function hasNounEnding(reading: Reading, tags: Uint8Array, first: number, last: number): boolean {
  const { forms, phrase, phraseFirst, phraseLast } = reading;
  const end = phraseLast[last];
  if (phraseFirst[last] !== first || end <= last || forms[end].shape !== Shape.lower) return false;
  if (end > last + 2 || linkedOf(phrase[last]) < 6 || fameOf(phrase[last]) === 0) return false;
  if (first === last && fameOf(forms[first].entry) === 3) return false;
  return tags.subarray(last + 1, end + 1).every((tag) => tag === OUTSIDE);
}

/** Two capitals that are no name by themselves, as in "Washington, DC". */
function endsFamousName(name: Term, initials: Term, gazetteer: Gazetteer): boolean {
  if (initials.shape !== Shape.upper || initials.key.length !== 2) return false;
  return fameOf(gazetteer.get(extendHash(name.hash, initials))) === 3;
}

/** It is better known, and far more often linked, with its "'s" than without. */
function isPossessiveName(name: Term, possessive: Term, gazetteer: Gazetteer): boolean {
  const entry = gazetteer.get(extendHash(name.hash, possessive));
  if (capitalsOf(entry) < 6 || fameOf(entry) <= fameOf(name.entry)) return false;
  return linkedOf(entry) >= Math.max(4, linkedOf(name.entry) + 3);
}
