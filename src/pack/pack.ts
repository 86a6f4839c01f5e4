import { LRUCache } from 'lru-cache';
import { messageOf } from '../input-error.ts';
import type { Entity } from '../linker/types.ts';
import { WIKIPEDIA } from '../linker/types.ts';
import { bisect } from '../text/bisect.ts';
import { fold } from '../text/fold.ts';
import { normaliseTitle } from '../text/titles.ts';
import { coreFiles, type Manifest, parseManifest } from './manifest.ts';
import { type EntityRecord, idKey, type NameEntry, Source } from './records.ts';
import { Shard } from './shard.ts';
import { MANIFEST_FILE, PackFileError, type PackSource } from './source.ts';
import { Vocabulary } from './vocabulary.ts';

/** Bytes of shard files kept open. Inflated, they take about twice as much. */
const CACHE_BYTES = 96_000_000;

/** Look-ups in one pack. The core answers where it can, and a shard is read otherwise. */
export class Pack {
  readonly words: Vocabulary;
  /** The core's copy of the most used names and of all their entities. */
  readonly popular: Shard;
  private readonly shards = new LRUCache<number, Promise<Shard>>({ maxSize: CACHE_BYTES });

  private constructor(
    private readonly source: PackSource,
    readonly manifest: Manifest,
    private readonly files: Map<string, Uint8Array>,
  ) {
    const [words, popular] = [this.core('words'), this.core('popular')];
    if (!words || !popular) throw new PackFileError('This pack has no core. Build it again.');
    this.words = new Vocabulary(words);
    this.popular = new Shard(popular);
  }

  static async open(source: PackSource): Promise<Pack> {
    const manifest = parseManifest(await source.read(MANIFEST_FILE));
    const files = coreFiles(manifest).map(async ({ name }) => [name, await source.read(name)] as const);
    return new Pack(source, manifest, new Map(await Promise.all(files)));
  }

  get namespace(): string {
    return this.manifest.namespace;
  }

  /** It was made from a user's entity file. */
  get isOwn(): boolean {
    return 'names' in this.manifest.core;
  }

  core(part: string): Uint8Array | undefined {
    return this.files.get(this.manifest.core[part]?.name);
  }

  weights(model: string): Uint8Array | undefined {
    return this.files.get(this.manifest.weights[model]?.name);
  }

  /** The number of the shard that holds a key. */
  shardOf(key: string): number {
    const { shards } = this.manifest;
    return bisect(shards.length, (at) => shards[at].key <= key) - 1;
  }

  /** Rejects with a `PackFileError` where the file cannot be read, and tries again on the next call. */
  shard(number: number): Promise<Shard> {
    const open = this.shards.get(number);
    if (open) return open;
    const { name, bytes, entity } = this.manifest.shards[number];
    const opening = this.source
      .read(name)
      .then((file) => new Shard(file, entity))
      .catch((error: unknown) => {
        this.shards.delete(number);
        throw new PackFileError(messageOf(error), { cause: error });
      });
    this.shards.set(number, opening, { size: bytes });
    return opening;
  }

  /** The entities that a folded name may mean. */
  async lookup(key: string): Promise<NameEntry[]> {
    return this.popular.listed(key) ?? (await this.shard(this.shardOf(key))).lookup(key);
  }

  async record(index: number): Promise<EntityRecord> {
    const row = this.popular.rowOf(index);
    if (row >= 0) return this.popular.entity(row);
    const { shards } = this.manifest;
    const number = bisect(shards.length, (at) => shards[at].entity <= index) - 1;
    return (await this.shard(number)).entity(index - shards[number].entity);
  }

  /** The record as users see it. */
  entityOf({ id, title, label, qid }: EntityRecord): Entity {
    const entity: Entity = { namespace: this.namespace, id: id || title, title };
    if (label) entity.label = label;
    if (qid) entity.qid = qid;
    return entity;
  }

  /** The index of the entity with this id, after redirects. */
  async find(id: string): Promise<number | undefined> {
    if (this.namespace !== WIKIPEDIA) return this.findByKey(id);
    const title = normaliseTitle(id);
    const key = fold(title);
    const inCore = this.indexWithTitle(this.popular, key, title);
    if (inCore !== undefined) return inCore;
    const shard = await this.shard(this.shardOf(key));
    const redirect = shard.listed(key)?.find((entry) => entry.sources & Source.redirect);
    return this.indexWithTitle(shard, key, title) ?? redirect?.entity;
  }

  /** The index of the entity with this Wikidata id, or with this id in a pack whose ids are not titles. */
  async findByKey(id: string): Promise<number | undefined> {
    return (await this.lookup(idKey(id)))[0]?.entity;
  }

  private indexWithTitle(shard: Shard, key: string, title: string): number | undefined {
    for (let row = shard.titleRow(key); row < shard.entityCount; row++) {
      const found = shard.titles.get(row);
      if (found === title) return shard.indexAt(row);
      if (fold(found) !== key) break;
    }
    return undefined;
  }
}
