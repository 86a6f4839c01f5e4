import { append, remember } from '../maps.ts';
import { idKey, type NameEntry } from '../pack/records.ts';
import type { Shard } from '../pack/shard.ts';
import { bisect } from '../text/bisect.ts';
import { fold, hasWords } from '../text/fold.ts';

/** The keys from `from` up to `to`, whose first `length` characters are the query but for `edits` typos. */
export interface KeyRange {
  from: number;
  to: number;
  length: number;
  edits: number;
}

/** A second typo is only sought after this many characters, where few keys are left to walk. */
const SECOND_EDIT_DEPTH = 4;

/**
 * The ranges of sorted keys that begin with the query, or nearly: a letter added, left out, changed or
 * swapped with the next is one edit. It walks the keys as a trie, with one row of the edit table a letter.
 */
export function nearPrefixes(keys: readonly string[], query: string, mostEdits: number): KeyRange[] {
  const found: KeyRange[] = [];
  const rows = [Int32Array.from({ length: query.length + 1 }, (_, i) => i)];

  const extend = (key: string, depth: number): number => {
    rows[depth + 1] ??= new Int32Array(query.length + 1);
    const [above, row] = [rows[depth], rows[depth + 1]];
    row[0] = depth + 1;
    let least = row[0];
    for (let i = 1; i <= query.length; i++) {
      const changed = query.charCodeAt(i - 1) === key.charCodeAt(depth) ? 0 : 1;
      row[i] = Math.min(above[i] + 1, row[i - 1] + 1, above[i - 1] + changed);
      if (changed && depth > 0 && query[i - 1] === key[depth - 1] && query[i - 2] === key[depth]) {
        row[i] = Math.min(row[i], rows[depth - 1][i - 2] + 1);
      }
      least = Math.min(least, row[i]);
    }
    return least;
  };

  const walk = (start: number, end: number, depth: number): void => {
    for (let from = start, to = start; from < end; from = to) {
      const key = keys[from];
      const letter = key.charCodeAt(depth);
      to =
        from +
        Math.max(
          1,
          bisect(end - from, (at) => keys[from + at].charCodeAt(depth) <= letter),
        );
      if (key.length === depth) continue;
      const allowed = depth < SECOND_EDIT_DEPTH ? Math.min(1, mostEdits) : mostEdits;
      if (extend(key, depth) > allowed) continue;
      const edits = rows[depth + 1][query.length];
      if (edits <= allowed) found.push({ from, to, length: depth + 1, edits });
      if (edits > 0) walk(from, to, depth + 1);
    }
  };
  walk(0, keys.length, 0);
  return found;
}

/** A shard's names and folded titles as one sorted list of keys. */
export class SearchIndex {
  private static readonly built = new WeakMap<Shard, SearchIndex>();

  readonly keys: string[] = [];
  /** By key: its name row, or the complement of the row of an entity with that title. */
  private readonly rows: number[] = [];
  private readonly titles: string[];
  private byWord?: { words: string[]; rows: number[][] };

  static of(shard: Shard): SearchIndex {
    return remember(SearchIndex.built, shard, () => new SearchIndex(shard));
  }

  private constructor(private readonly shard: Shard) {
    this.titles = Array.from({ length: shard.entityCount }, (_, row) => fold(shard.titles.get(row)));
    let title = 0;
    for (let name = 0; name <= shard.nameCount; name++) {
      const key = name < shard.nameCount ? shard.keys.get(name) : undefined;
      for (; title < this.titles.length && (key === undefined || this.titles[title] < key); title++) {
        this.add(this.titles[title], ~title);
      }
      if (key && !key.startsWith(idKey(''))) this.add(key, name);
    }
  }

  entries(at: number): NameEntry[] {
    const row = this.rows[at];
    return row >= 0 ? this.shard.entries(row) : [this.shard.titleEntry(~row)];
  }

  /** The entities whose title has a word that begins with each of these, in any order. */
  withWords(words: string[]): { entry: NameEntry; title: string }[] {
    this.byWord ??= this.indexWords();
    const { words: known, rows } = this.byWord;
    const longest = words.reduce((a, b) => (b.length > a.length ? b : a));
    const found = new Set<number>();
    for (let at = bisect(known.length, (i) => known[i] < longest); known[at]?.startsWith(longest); at++) {
      for (const row of rows[at]) if (hasWords(this.titles[row], words)) found.add(row);
    }
    return Array.from(found, (row) => ({ entry: this.shard.titleEntry(row), title: this.titles[row] }));
  }

  private add(key: string, row: number): void {
    this.keys.push(key);
    this.rows.push(row);
  }

  private indexWords(): { words: string[]; rows: number[][] } {
    const rows = new Map<string, number[]>();
    this.titles.forEach((title, row) => {
      for (const word of title.split(' ')) append(rows, word, row);
    });
    const words = [...rows.keys()].sort();
    return { words, rows: words.map((word) => rows.get(word) as number[]) };
  }
}
