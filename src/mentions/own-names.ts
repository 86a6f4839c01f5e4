import { type Form, hasCapital, isWord, mix, Shape } from './forms.ts';
import { CONTINUES, encodeGazetteer, type Gazetteer } from './gazetteer.ts';
import { Casing, type Reading } from './reading.ts';
import { MARGIN, Scanner } from './scanner.ts';
import { BEGIN, INSIDE, LAST, OUTSIDE, tagName, WHOLE } from './tags.ts';

/** An entry's bits above `CONTINUES`: how the name that ends here is written. */
const IN_LOWER = 2;
const WITH_CAPITAL = 4;
const IN_CAPITALS = 8;
const WRITTEN = IN_LOWER | WITH_CAPITAL | IN_CAPITALS;
const CHECK = 0xfff0;

/** `Term.rarity` past the commonest 256 words, and past the commonest 4,096. */
const NOT_GRAMMAR = 5;
const NOT_EVERYDAY = 7;

/** A stranger under the same code would become a mention, so entries also hold a digest of their last word. */
function checkOf({ key }: Form): number {
  return mix(key.length, key.charCodeAt(0) ^ (key.charCodeAt(key.length - 1) << 8)) & CHECK;
}

/** "Coca-Cola" and "Coca Cola" are one name. */
function isPassed({ shape, key }: Form): boolean {
  return shape === Shape.joiner && key !== 'and';
}

/** The names of a user's knowledge base as a trie of hashes, with an entry for each name's every prefix. */
export function encodeOwnNames(names: Iterable<string>): Uint8Array {
  const scanner = new Scanner((form) => form);
  const entries = new Map<number, number>();
  const add = (forms: Form[]): void => {
    const inCapitals = forms.length === 1 && [Shape.upper, Shape.initial].some((is) => is === forms[0].shape);
    const written = inCapitals ? IN_CAPITALS : forms.some(hasCapital) ? WITH_CAPITAL : IN_LOWER;
    let hash = 0;
    forms.forEach((form, at) => {
      hash = mix(hash, form.hash);
      const bits = at === forms.length - 1 ? written : CONTINUES;
      entries.set(hash, (entries.get(hash) ?? checkOf(form)) | bits);
    });
  };
  for (const name of names) {
    const forms = scanner.scan(name).forms.filter((form) => form.shape !== Shape.boundary && !isPassed(form));
    // A bare number or letter in a text is seldom the name that it happens to spell.
    if (!forms.some(({ shape, key }) => shape < Shape.year && key.length > 1)) continue;
    const unmarked = forms.filter(({ shape, key }) => shape !== Shape.mark || key === 'and');
    add(unmarked);
    if (unmarked.length < forms.length) add(forms.at(-1)?.key === '.' ? forms.slice(0, -1) : forms);
  }
  return encodeGazetteer(entries);
}

/** Tags each longest name of a user's knowledge base, in place of the names that it overlaps. */
export function tagOwnNames(reading: Reading, names: Gazetteer, tags: Uint8Array): void {
  for (let first = MARGIN; first < tags.length - MARGIN; first++) {
    if (!isWord(reading.forms[first])) continue;
    const last = longestName(reading, names, first);
    if (last < 0) continue;
    let [from, to] = [first, last];
    while (tags[from] === INSIDE || tags[from] === LAST) from--;
    while (tags[to] === BEGIN || tags[to] === INSIDE) to++;
    // "Jordan" does not break up "Michael Jordan", nor "New York" the "New York Times".
    const isPart = from < first || to > last;
    const known = reading.phraseFirst[from] === from && reading.phraseLast[from] === to;
    const inOneName = !tags.subarray(first, last).some((tag) => tag === WHOLE || tag === LAST);
    if (isPart && inOneName && (first === last || known)) continue;
    tags.fill(OUTSIDE, from, to + 1);
    tagName(tags, first, last);
    first = last;
  }
}

/** The last token of the longest name that begins at `first` and is meant as one, or -1. */
function longestName(reading: Reading, names: Gazetteer, first: number): number {
  const { forms } = reading;
  let longest = -1;
  let hash = 0;
  for (let at = first; forms[at].shape !== Shape.boundary; at++) {
    if (isPassed(forms[at])) continue;
    hash = mix(hash, forms[at].hash);
    const entry = names.get(hash);
    if ((entry & CHECK) !== checkOf(forms[at])) break;
    if (entry & WRITTEN && isMeant(reading, first, at, entry)) longest = at;
    if (!(entry & CONTINUES)) break;
  }
  return longest;
}

/** Ordinary words spell some names ("Will", "WHO", "The Who"), and then only a capital tells. */
function isMeant({ forms, opens, casing }: Reading, first: number, last: number, entry: number): boolean {
  const terms = forms.slice(first, last + 1);
  const rarest = Math.max(...terms.filter(isWord).map(({ rarity }) => rarity || Number.POSITIVE_INFINITY));
  const chosen = casing[first] !== Casing.headline;
  if ((entry & WRITTEN) === IN_CAPITALS) {
    return rarest === Number.POSITIVE_INFINITY || (terms[0].shape === Shape.upper && chosen);
  }
  if (chosen && terms.some((term, i) => hasCapital(term) && !opens[first + i])) return true;
  return rarest >= (last > first || entry & IN_LOWER ? NOT_GRAMMAR : NOT_EVERYDAY);
}
