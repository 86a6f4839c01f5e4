import { InputError } from '../input-error.ts';
import { fold } from '../text/fold.ts';
import { type Manifest, PACK_FORMAT, type PackFile } from './manifest.ts';
import type { EntityRecord, NameRecord } from './records.ts';
import { Shard } from './shard.ts';
import { MAX_ENTITIES } from './shard-layout.ts';
import { encodeShard, type ShardContents } from './shard-writer.ts';
import { contentName, MANIFEST_FILE } from './source.ts';
import { Vocabulary } from './vocabulary.ts';

/** About how large a shard's file is. Smaller ones would be too many, and tell a host more about a text. */
const SHARD_BYTES = 50_000;

export type PutFile = (name: string, bytes: Uint8Array) => Promise<void> | void;

export interface PackContents {
  namespace: string;
  credit: string;
  /** In order of folded title. An entity's index is its place here. */
  entities: Iterable<EntityRecord> | AsyncIterable<EntityRecord>;
  /** In order of key, each key once. */
  names: Iterable<NameRecord> | AsyncIterable<NameRecord>;
  /** What the core repeats, so that it links without any shard: names, and all their entities. */
  popular?: { keys: ReadonlySet<string>; entities: ReadonlySet<number> };
  /** The files of `Manifest.core`, but for `popular`. */
  core: { words: Uint8Array; gazetteer?: Uint8Array; names?: Uint8Array };
  weights?: Record<string, Uint8Array>;
}

export async function putFile(bytes: Uint8Array, put: PutFile): Promise<PackFile> {
  const name = await contentName(bytes);
  await put(name, bytes);
  return { name, bytes: bytes.length };
}

export async function putManifest(manifest: Manifest, put: PutFile): Promise<void> {
  await put(MANIFEST_FILE, new TextEncoder().encode(`${JSON.stringify(manifest)}\n`));
}

/** Writes a pack in one pass, holding only the core and one shard. The manifest comes last. */
export async function writePack(contents: PackContents, put: PutFile): Promise<Manifest> {
  const counts = {
    entities: 0,
    vectors: 0,
    names: 0,
    words: new Vocabulary(contents.core.words).keys.length - 1,
  };
  const popular = {
    firstEntity: 0,
    entities: [] as EntityRecord[],
    indices: [] as number[],
    names: [] as NameRecord[],
  };
  const popularKeys = [...(contents.popular?.keys ?? [])].sort();
  const shards: Manifest['shards'] = [];

  for await (const { key, nextKey, ...shard } of cutIntoShards(contents)) {
    const file = encodeShard(shard);
    shards.push({ ...(await putFile(file, put)), key, entity: shard.firstEntity });
    counts.entities += shard.entities.length;
    counts.names += shard.names.length;
    for (const [row, entity] of shard.entities.entries()) {
      if (entity.vector) counts.vectors++;
      if (!contents.popular?.entities.has(shard.firstEntity + row)) continue;
      popular.entities.push(entity);
      popular.indices.push(shard.firstEntity + row);
    }
    // Read back from the shard, so that the core and the shard cannot answer differently.
    const written = new Shard(file, shard.firstEntity);
    for (let at = popular.names.length; at < popularKeys.length; at++) {
      if (nextKey !== undefined && popularKeys[at] >= nextKey) break;
      popular.names.push({ key: popularKeys[at], entries: written.lookup(popularKeys[at]) });
    }
  }
  if (counts.entities > MAX_ENTITIES) throw new InputError(`A pack holds at most ${MAX_ENTITIES} entities.`);

  const manifest: Manifest = {
    format: PACK_FORMAT,
    namespace: contents.namespace,
    credit: contents.credit,
    counts,
    core: await putFiles({ ...contents.core, popular: encodeShard(popular) }, put),
    weights: await putFiles(contents.weights ?? {}, put),
    shards,
  };
  await putManifest(manifest, put);
  return manifest;
}

async function putFiles(
  files: Record<string, Uint8Array | undefined>,
  put: PutFile,
): Promise<Record<string, PackFile>> {
  const written: Record<string, PackFile> = {};
  for (const [part, bytes] of Object.entries(files)) if (bytes) written[part] = await putFile(bytes, put);
  return written;
}

interface Cut extends ShardContents {
  key: string;
  nextKey?: string;
}

/** Everything under one key stays in one shard. */
async function* cutIntoShards(contents: PackContents): AsyncGenerator<Cut> {
  let shard: Cut = { key: '', firstEntity: 0, entities: [], names: [] };
  let size = 0;
  let lastKey = '';
  for await (const { key, entity, name } of merged(contents)) {
    if (key < lastKey) throw new Error(`Pack records are out of order at "${key}".`);
    if (size >= SHARD_BYTES && key !== lastKey) {
      const nextKey = shortestAfter(lastKey, key);
      yield { ...shard, nextKey };
      shard = {
        key: nextKey,
        firstEntity: shard.firstEntity + shard.entities.length,
        entities: [],
        names: [],
      };
      size = 0;
    }
    lastKey = key;
    if (entity) shard.entities.push(entity);
    if (name) shard.names.push(name);
    size += entity ? entityBytes(entity) : 6 + 5 * (name?.entries.length ?? 0);
  }
  yield shard;
}

async function* merged({
  entities,
  names,
}: PackContents): AsyncGenerator<{ key: string; entity?: EntityRecord; name?: NameRecord }> {
  const pending = Symbol.asyncIterator in names ? names[Symbol.asyncIterator]() : names[Symbol.iterator]();
  let next = await pending.next();
  for await (const entity of entities) {
    const key = fold(entity.title);
    for (; !next.done && next.value.key <= key; next = await pending.next()) {
      yield { key: next.value.key, name: next.value };
    }
    yield { key, entity };
  }
  for (; !next.done; next = await pending.next()) yield { key: next.value.key, name: next.value };
}

/** A rough compressed size. */
function entityBytes({ title, id, label, vector, sense, related, terms }: EntityRecord): number {
  const text = 0.4 * (title.length + id.length + label.length);
  return 3 + text + (vector?.length ?? 0) + (sense?.length ?? 0) + 3.4 * related.length + 2 * terms.length;
}

/** The shortest prefix of `key` that comes after `before`. */
function shortestAfter(before: string, key: string): string {
  let prefix = '';
  for (const character of key) {
    prefix += character;
    if (prefix > before) break;
  }
  return prefix;
}
