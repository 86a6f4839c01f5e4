import { distance } from 'fastest-levenshtein';
import type { NameEntry } from '../pack/records.ts';
import type { Shard } from '../pack/shard.ts';
import type { Strings } from '../pack/strings.ts';
import type { Vocabulary } from '../pack/vocabulary.ts';
import { fold } from '../text/fold.ts';

/** How a mention led to the name under which an entity was found, as bits. */
export const Route = {
  exact: 1,
  /** Without an article, a possessive or a plural ending. */
  inflected: 2,
  /** With its words joined, swapped, or the middle one left out. */
  rearranged: 4,
  /** Without its first or last word. */
  shortened: 8,
  lastWord: 16,
  misspelt: 32,
  /** The mention begins the title. */
  completed: 64,
  /** Another word with the same stem: "learning" for "learned". */
  derived: 128,
} as const;

export type Form = [key: string, route: number];

/** Keys on each side of an unknown one that are compared with it. */
const NEAR_KEYS = 20;
/** A title may be this much longer than its key, by its accents and punctuation. */
const UNFOLDED_BYTES = 3;
const MOST_COMPLETIONS = 3;
/** Titles that are looked through for them. */
const MOST_SCANNED = 200;
/** A mention that is only the start of a word, as "Hamp" is, must lead to an entity as well known as this. */
const CLIPPED_FAME = 26;
const MOST_DERIVED = 3;

export function inflections(key: string): Form[] {
  const forms = [key.replace(/^(?:the|an?) /, ''), key.replace(/(?<=..[^s])s$/, '')];
  if (/(?:[sxzo]|[cs]h|i)es$/.test(key)) forms.push(key.replace(/ies$/, 'yes').slice(0, -2));
  return forms.filter((form) => form !== key).map((form) => [form, Route.inflected]);
}

export function rewordings(key: string, isName: boolean): Form[] {
  const words = key.split(' ');
  const last = words.length - 1;
  if (last < 1 || last > 7) return [];
  const forms: Form[] = [
    [words.slice(0, last).join(' '), Route.shortened],
    [words.slice(1).join(' '), last === 1 ? Route.lastWord : Route.shortened],
  ];
  if (last === 1) forms.push([words.join(''), Route.rearranged]);
  if (last === 1 && isName) forms.push([`${words[1]} ${words[0]}`, Route.rearranged]);
  if (last === 2 && isName) forms.push([`${words[0]} ${words[2]}`, Route.rearranged]);
  if (last > 2) forms.push([words.slice(2).join(' '), Route.shortened]);
  return forms;
}

/** The commonest other words with the stem of a one-word key. */
export function derivations(words: Vocabulary, key: string, tried: readonly Form[]): Form[] {
  return words
    .withStemOf(key)
    .filter((other) => other !== key && !tried.some(([form]) => form === other))
    .slice(0, MOST_DERIVED)
    .map((other) => [other, Route.derived]);
}

/** The best-known titles that begin with the key. */
export function completions(shard: Shard, key: string): NameEntry[] {
  if (key.length < 4) return [];
  const first = shard.titleRow(`${key} `);
  const wholeWords = shard.titleRow(`${key}!`);
  const last = key.includes(' ') ? wholeWords : shard.titleRow(`${key}{`);
  const entries: NameEntry[] = [];
  for (let row = first; row < Math.min(last, first + MOST_SCANNED); row++) {
    const entry = shard.titleEntry(row);
    if (row < wholeWords || entry.fame >= CLIPPED_FAME) entries.push(entry);
  }
  return entries.sort((a, b) => b.fame - a.fame).slice(0, MOST_COMPLETIONS);
}

/** Keys that sort beside an unknown one, and differ from it by a slip. */
export function misspellings(shard: Shard, key: string): string[] {
  if (key.length < 5) return [];
  const slips = key.length < 10 ? 1 : 2;
  const near = new Set<string>();
  const gather = (strings: Strings, row: number): void => {
    const lengths = [key.length - slips, key.length + slips + UNFOLDED_BYTES] as const;
    for (const string of strings.between(row - NEAR_KEYS, row + NEAR_KEYS, ...lengths)) {
      const other = fold(string);
      if (Math.abs(other.length - key.length) <= slips && distance(other, key) <= slips) near.add(other);
    }
  };
  gather(shard.titles, shard.titleRow(key));
  gather(shard.keys, shard.nameRow(key));
  near.delete(key);
  return [...near];
}
