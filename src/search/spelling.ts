import { hashKey } from '../mentions/forms.ts';
import { CONTINUES, fameOf, Gazetteer, linkedOf } from '../mentions/gazetteer.ts';
import type { Pack } from '../pack/pack.ts';

const MOST_RESPELLINGS = 3;
const LETTERS = 'abcdefghijklmnopqrstuvwxyz ';
/** A slip later than this seldom leads out of the right shard. */
const EARLY = 12;
/** A known word is only replaced by one this many times higher in the frequency list. */
const COMMONER = 8;

/** The keys that differ from one by a letter left out, added, changed or swapped, near its start. */
function* slipsOf(key: string): Generator<[other: string, at: number]> {
  for (let at = 0; at < Math.min(EARLY, key.length); at++) {
    const [before, after] = [key.slice(0, at), key.slice(at + 1)];
    yield [before + after, at];
    if (after) yield [before + after[0] + key[at] + after.slice(1), at];
    for (const letter of LETTERS) {
      yield [before + letter + after, at];
      yield [before + letter + key[at] + after, at];
    }
  }
}

function wordAt(key: string, at: number): string {
  return key.slice(key.lastIndexOf(' ', at - 1) + 1).split(' ', 1)[0];
}

/**
 * A typo near the start of a name leads to the wrong shard. These are the likeliest keys in other shards
 * that are one slip away: names that the core's gazetteer knows, and then keys with a commoner word.
 */
export function respellings(pack: Pack, key: string): string[] {
  const file = pack.core('gazetteer');
  const gazetteer = file && Gazetteer.of(file);
  const { words } = pack;
  const home = pack.shardOf(key);
  // The lower, the likelier.
  const costs = new Map<string, number>();
  for (const [other, at] of slipsOf(key)) {
    const entry = gazetteer?.get(hashKey(other)) ?? 0;
    if (linkedOf(entry) > 0 || (entry & CONTINUES) > 0) costs.set(other, -1 - fameOf(entry));
    else if (!costs.has(other)) {
      const [typed, meant] = [words.row(wordAt(key, at)), words.row(wordAt(other, at))];
      const sameWords = other.split(' ').length === key.split(' ').length;
      if (sameWords && meant > 0 && (typed === 0 || meant * COMMONER < typed)) costs.set(other, meant);
    }
  }
  return [...costs]
    .filter(([other]) => pack.shardOf(other) !== home)
    .sort((a, b) => a[1] - b[1])
    .slice(0, MOST_RESPELLINGS)
    .map(([other]) => other);
}

/** "curie marie" and "fc torino": the key with its first word last, or its last word first. */
export function rotations(key: string): string[] {
  const words = key.split(' ');
  // A word that has hardly been begun would only fetch a stranger's shard.
  if (words.length < 2 || words[words.length - 1].length < 3) return [];
  const turned = [1, words.length - 1].map((cut) => [...words.slice(cut), ...words.slice(0, cut)].join(' '));
  return [...new Set(turned)];
}
