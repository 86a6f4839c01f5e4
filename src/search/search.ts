import type { Entity } from '../linker/types.ts';
import type { Pack } from '../pack/pack.ts';
import { type NameEntry, Source, VIEWS_PER_LINK } from '../pack/records.ts';
import { PackFileError } from '../pack/source.ts';
import { fold, hasWords } from '../text/fold.ts';
import { dot } from '../vectors/vectors.ts';
import { nearPrefixes, SearchIndex } from './search-index.ts';
import { respellings, rotations } from './spelling.ts';

export interface SearchResult {
  entity: Entity;
  /** The base-2 logarithm of how much the entity is wanted, given the query. It compares across packs. */
  score: number;
}

/** What a match adds to an entity's popularity, in doublings. */
const MATCH = {
  id: 50,
  wholeTitle: 6,
  wholeName: 4,
  wholeWords: 1,
  furtherWord: -0.6,
  anyOrder: -4,
  unaskedWord: -1,
  described: -2,
  ofTopic: -6,
  typo: -8,
};
/** Page views have spikes, so a link under the very name counts for more here than elsewhere. */
const VIEWS_A_LINK = 16 * VIEWS_PER_LINK;
/** Doublings lost by a name that is not the entity's title, by its best source. */
const DISCOUNTS: [sources: number, discount: number][] = [
  [Source.title, 0],
  [Source.bare, 1],
  [Source.redirect | Source.alias, 3],
  [Source.surname, 4],
];
const OTHER_DISCOUNT = 7;
/** A title known only from links is often a redirect, a slip or a disambiguation page. */
const UNLISTED_DISCOUNT = 3;

const LONGEST_QUERY = 120;
/** A prefix whose keys fill more shards than this is answered from the first of them and the core. */
const MOST_SHARDS = 3;
/** Entities of a name that are read to see whether they fit the words typed after it. */
const MOST_DESCRIBED = 12;
/** The cosine from which an entity's topic fits those words, where its title and label lack them. */
const FITTING = 0.6;

/**
 * The entities for a name as far as it has been typed, the obvious one first. Shards that cannot be read
 * are passed over, so that the core still answers offline, and `onUnread` is told why. Without it, their
 * failure is thrown if nothing is found.
 */
export async function search(
  pack: Pack,
  query: string,
  limit: number,
  onUnread?: (why: string) => void,
): Promise<SearchResult[]> {
  const key = fold(query.slice(0, LONGEST_QUERY));
  if (!key) return [];
  const found = new Search(pack);
  await found.byName(key, 0);
  await found.byId(query.trim());
  found.byWords(key);
  // The wider searches read more shards, so they wait until nothing begins with what was typed.
  if (!found.begun) {
    await Promise.all([
      ...respellings(pack, key).map((other) => found.byName(other, MATCH.typo)),
      ...rotations(key).map((other) => found.byName(other, MATCH.anyOrder)),
      found.byDescription(key),
    ]);
  }
  const results = await found.best(limit);
  if (found.failure) {
    if (onUnread) onUnread(found.failure.message);
    else if (results.length === 0) throw found.failure;
  }
  return results;
}

/** How much the entity is wanted under one of its names, in doublings. */
function demand({ fame, links, sources }: NameEntry): number {
  const discount = DISCOUNTS.find(([bits]) => sources & bits)?.[1] ?? OTHER_DISCOUNT;
  const linked = links > 0 ? Math.log2(VIEWS_A_LINK * links) : 0;
  const doubt = sources & Source.unlisted ? UNLISTED_DISCOUNT : 0;
  return Math.log2(2 ** (fame / 2 - discount) + 2 ** linked) - doubt;
}

function typosAllowed(key: string): number {
  return key.length < 4 ? 0 : key.length < 9 ? 1 : 2;
}

function spacesIn(name: string, from: number): number {
  let count = 0;
  for (let at = name.indexOf(' ', from); at >= 0; at = name.indexOf(' ', at + 1)) count++;
  return count;
}

class Search {
  /** Whether any name begins with the query. */
  begun = false;
  failure?: PackFileError;
  private readonly scores = new Map<number, number>();

  constructor(private readonly pack: Pack) {}

  /** A key with a `penalty` is a guess at what was meant, and no typos are sought in it. */
  async byName(key: string, penalty: number): Promise<void> {
    const first = this.pack.shardOf(key);
    const spanned = this.pack.shardOf(`${key}\uffff`) - first + 1;
    const shards = await Promise.all(
      Array.from({ length: spanned > MOST_SHARDS ? 1 : spanned }, (_, i) =>
        this.attempt(this.pack.shard(first + i)),
      ),
    );
    for (const shard of [this.pack.popular, ...shards]) {
      if (shard) this.scan(SearchIndex.of(shard), key, penalty);
    }
  }

  async byId(id: string): Promise<void> {
    // Only what has a digit is tried, as it costs a shard.
    if (!/^\S*\d\S*$/.test(id)) return;
    const entity = await this.attempt(this.pack.findByKey(id.replace(/^q(?=\d+$)/, 'Q')));
    if (entity !== undefined) this.offer(entity, MATCH.id);
  }

  /** "lord rings" */
  byWords(key: string): void {
    if (key.length < 4) return;
    const words = key.split(' ');
    for (const { entry, title } of SearchIndex.of(this.pack.popular).withWords(words)) {
      const unasked = title.split(' ').length - words.length;
      this.offer(entry.entity, demand(entry) + MATCH.anyOrder + MATCH.unaskedWord * unasked);
    }
  }

  /** "hussain cricketer" and "hussain nasser": a name, then words of its entity's title, label or topic. */
  async byDescription(key: string): Promise<void> {
    const words = key.split(' ');
    for (let cut = Math.min(words.length - 1, 4); cut > 0; cut--) {
      const entries = (await this.attempt(this.pack.lookup(words.slice(0, cut).join(' ')))) ?? [];
      if (entries.length === 0) continue;
      this.byTopic(entries, words.slice(cut));
      const read = entries
        .sort((a, b) => demand(b) - demand(a))
        .filter(({ entity }, rank) => rank < MOST_DESCRIBED || this.pack.popular.rowOf(entity) >= 0);
      const records = await Promise.all(read.map(({ entity }) => this.attempt(this.pack.record(entity))));
      records.forEach((record, i) => {
        if (!record || !hasWords(fold(`${record.title} ${record.label}`), words.slice(cut))) return;
        this.offer(read[i].entity, demand(read[i]) + MATCH.described);
      });
      return;
    }
  }

  async best(limit: number): Promise<SearchResult[]> {
    const ranked = [...this.scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, limit);
    const records = await Promise.all(ranked.map(([entity]) => this.attempt(this.pack.record(entity))));
    return records.flatMap((record, i) =>
      record ? [{ entity: this.pack.entityOf(record), score: ranked[i][1] }] : [],
    );
  }

  private byTopic(entries: NameEntry[], description: string[]): void {
    const { words } = this.pack;
    const rows = description.map((word) => words.row(word));
    if (!rows.every((row) => words.isContent(row))) return;
    const meaning = words.meaning(rows);
    for (const entry of entries) {
      if (dot(meaning, words.topicVector(entry.topic)) < FITTING) continue;
      this.offer(entry.entity, demand(entry) + MATCH.ofTopic);
    }
  }

  private scan(index: SearchIndex, key: string, penalty: number): void {
    // A letter or two is seldom meant as a whole name.
    const meant = Math.min(1, key.length / 4);
    for (const { from, to, length, edits } of nearPrefixes(
      index.keys,
      key,
      penalty ? 0 : typosAllowed(key),
    )) {
      this.begun ||= edits === 0 && penalty === 0;
      for (let at = from; at < to; at++) {
        const name = index.keys[at];
        const match = penalty + MATCH.typo * edits + MATCH.furtherWord * spacesIn(name, length);
        for (const entry of index.entries(at)) {
          const whole = entry.sources & Source.title ? MATCH.wholeTitle : MATCH.wholeName;
          const ending = name.length === length ? whole : name[length] === ' ' ? MATCH.wholeWords : 0;
          this.offer(entry.entity, demand(entry) + match + ending * meant);
        }
      }
    }
  }

  private offer(entity: number, score: number): void {
    if (score > (this.scores.get(entity) ?? Number.NEGATIVE_INFINITY)) this.scores.set(entity, score);
  }

  private async attempt<T>(reading: Promise<T>): Promise<T | undefined> {
    try {
      return await reading;
    } catch (error) {
      if (!(error instanceof PackFileError)) throw error;
      this.failure = error;
      return undefined;
    }
  }
}
