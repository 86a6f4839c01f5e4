import { LRUCache } from 'lru-cache';
import type { Entity, EntityRef } from '../linker/types.ts';
import type { Pack } from '../pack/pack.ts';
import { MAX_ENTITIES } from '../pack/shard-layout.ts';
import type { Vocabulary } from '../pack/vocabulary.ts';
import { type Found, findName, type Query } from './find-name.ts';
import { type Profile, profileOf } from './profile.ts';
import { sharedName } from './shared-name.ts';

const CACHED_NAMES = 10_000;
const CACHED_PROFILES = 20_000;

/** Several packs as one. An entity's id is its index, counted on from its pack's place in the list. */
export class Knowledge {
  /** The first pack's, in which texts are read. */
  readonly words: Vocabulary;
  private readonly names = new LRUCache<string, Promise<Found[]>>({ max: CACHED_NAMES });
  private readonly profiles = new LRUCache<number, Promise<Profile>>({ max: CACHED_PROFILES });

  constructor(readonly packs: readonly Pack[]) {
    this.words = packs[0].words;
  }

  /** What a name may mean in any pack. */
  find(query: Query): Promise<Found[]> {
    return cached(this.names, `${query.key}\t${query.reach}`, async () => {
      const lists = await Promise.all(this.packs.map((pack) => findName(pack, query)));
      if (lists.length === 1 && !this.packs[0].isOwn) return lists[0];
      return sharedName(
        lists.map((list, place) => ({
          own: this.packs[place].isOwn,
          list: list.map((found) => ({
            ...found,
            entity: place * MAX_ENTITIES + found.entity,
            topic: this.sharesWords(place) ? found.topic : 0,
          })),
        })),
      );
    });
  }

  async idOf({ namespace, id }: EntityRef): Promise<number | undefined> {
    const place = this.packs.findIndex((pack) => pack.namespace === namespace);
    const index = await this.packs[place]?.find(id);
    return index === undefined ? undefined : place * MAX_ENTITIES + index;
  }

  async entity(id: number): Promise<Entity> {
    const pack = this.packs[Math.floor(id / MAX_ENTITIES)];
    return pack.entityOf(await pack.record(id % MAX_ENTITIES));
  }

  profile(id: number): Promise<Profile> {
    return cached(this.profiles, id, async () => {
      const place = Math.floor(id / MAX_ENTITIES);
      const pack = this.packs[place];
      const record = await pack.record(id % MAX_ENTITIES);
      const usable = this.sharesWords(place)
        ? record
        : { ...record, vector: undefined, sense: undefined, topic: 0, terms: [] };
      return profileOf(id, pack.entityOf(record), usable, this.words, place * MAX_ENTITIES);
    });
  }

  /** Packs built apart have vector spaces of their own, so only the words of their titles can be compared. */
  private sharesWords(place: number): boolean {
    return this.packs[place].manifest.core.words.name === this.packs[0].manifest.core.words.name;
  }
}

/** A failure is not kept, so that the next call tries again. */
function cached<K extends string | number, V>(
  cache: LRUCache<K, Promise<V>>,
  key: K,
  make: () => Promise<V>,
): Promise<V> {
  const known = cache.get(key);
  if (known) return known;
  const made = make();
  cache.set(key, made);
  made.catch(() => cache.delete(key));
  return made;
}
