import { extendHash, Shape } from './forms.ts';
import { capitalsOf, fameOf, type Gazetteer, linkedOf } from './gazetteer.ts';
import type { Term } from './lexicon.ts';
import type { Reading } from './reading.ts';
import { BEGIN, INSIDE, LAST, OUTSIDE, tagName, WHOLE } from './tags.ts';

const SUFFIXES = new Set(['inc', 'ltd', 'llc', 'llp', 'plc', 'jr', 'sr']);

/** Gives names the endings that the training texts part from them: "Tarn, Inc" and "Macy's". */
export function joinEndings({ forms }: Reading, gazetteer: Gazetteer, tags: Uint8Array): void {
  let unpossessed: Set<Term> | undefined;
  let first = 0;
  for (let at = 0; at < tags.length; at++) {
    if (tags[at] === BEGIN || tags[at] === WHOLE) first = at;
    if (tags[at] === BEGIN || tags[at] === INSIDE || tags[at] === OUTSIDE) continue;
    const [name, next, after] = [forms[first], forms[at + 1], forms[at + 2]];
    if (next.key === ',' && tags[at + 2] !== BEGIN) {
      const isPart = SUFFIXES.has(after.key) || (first === at && endsFamousName(name, after, gazetteer));
      if (isPart) tagName(tags, first, at + 2);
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
