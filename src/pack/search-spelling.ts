import type { Pack } from './pack.ts';
import { nearPrefixes } from './search-index.ts';
import type { Vocabulary } from './vocabulary.ts';

const MOST_RESPELLINGS = 3;
/** A known word is only replaced by one this many times higher in the frequency list. */
const COMMONER = 8;

const sortedWords = new WeakMap<Vocabulary, string[]>();

/**
 * A typo near the start of a name leads to the wrong shard. These are the likeliest keys, in other shards,
 * that differ from the one typed by one typo in one of its first two words.
 */
export function respellings(pack: Pack, key: string): string[] {
  const { words } = pack;
  const sorted = sortedWords.get(words) ?? words.keys.toSorted();
  sortedWords.set(words, sorted);
  const typed = key.split(' ');
  const home = pack.shardOf(key);
  const options = new Map<string, number>();
  const consider = (at: number, count: number): void => {
    const word = typed.slice(at, at + count).join(' ');
    const row = words.row(word);
    for (const { from, length, edits } of nearPrefixes(sorted, word, 1)) {
      const other = sorted[from];
      if (edits === 0 || other.length !== length || (row > 0 && words.row(other) * COMMONER > row)) continue;
      options.set(typed.toSpliced(at, count, other).join(' '), words.row(other) * (row > 0 ? COMMONER : 1));
    }
    for (let cut = 1; row === 0 && count === 1 && cut < word.length; cut++) {
      const parts = [word.slice(0, cut), word.slice(cut)];
      const rows = parts.map((part) => words.row(part));
      if (!rows.includes(0)) options.set(typed.toSpliced(at, 1, ...parts).join(' '), rows[0] + rows[1]);
    }
  };
  for (let at = 0; at < Math.min(2, typed.length); at++) consider(at, 1);
  if (typed.length > 1) consider(0, 2);
  return [...options]
    .filter(([other]) => pack.shardOf(other) !== home)
    .sort((a, b) => a[1] - b[1])
    .slice(0, MOST_RESPELLINGS)
    .map(([other]) => other);
}
