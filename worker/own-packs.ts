import type { DBSchema } from 'idb';
import { InputError } from '../src/input-error.ts';
import { allFiles, parseManifest } from '../src/pack/manifest.ts';
import { MANIFEST_FILE, PackFileError, type PackSource, verified } from '../src/pack/source.ts';
import { isStorageFull, reopeningDatabase, type WithDatabase } from '../src/site/database.ts';
import { scopedName } from '../src/site/scope.ts';
import { fetchPackFile } from './fetch-pack-file.ts';

/** A whole pack, by file name. */
export type PackFiles = ReadonlyMap<string, Uint8Array | Blob>;

interface Schema extends DBSchema {
  /** The value is the time it was added. */
  packs: { key: string; value: number };
  files: { key: [namespace: string, name: string]; value: Uint8Array };
}

const filesOf = (namespace: string): IDBKeyRange => IDBKeyRange.bound([namespace], [namespace, []]);

/** Packs that the user added. Nothing can fetch them again, so they are kept whole and apart from the cache. */
export class OwnPacks {
  private readonly database: WithDatabase<Schema>;

  constructor(private readonly root: URL) {
    this.database = reopeningDatabase<Schema>(scopedName('own-packs', root), 1, (database) => {
      database.createObjectStore('packs');
      database.createObjectStore('files');
    });
  }

  namespaces(): Promise<string[]> {
    return this.database((database) => database.getAllKeys('packs'));
  }

  source(namespace: string): PackSource {
    return {
      read: async (name) => {
        const bytes = await this.database((database) => database.get('files', [namespace, name]));
        if (!bytes)
          throw new PackFileError(`Pack file ${name} of "${namespace}" is gone: add that pack again.`);
        return verified(name, bytes);
      },
    };
  }

  files(namespace: string): Promise<Map<string, Uint8Array>> {
    return readWhole(this.source(namespace));
  }

  addFiles(files: PackFiles): Promise<string> {
    return this.add({
      async read(name) {
        const file = files.get(name);
        if (!file) throw new InputError(`This is not a whole pack: it has no ${name}.`);
        return verified(name, file instanceof Blob ? new Uint8Array(await file.arrayBuffer()) : file);
      },
    });
  }

  addUrl(address: string): Promise<string> {
    const url = URL.canParse(address, this.root) ? new URL(address, this.root) : undefined;
    if (url?.origin !== this.root.origin) {
      throw new InputError(
        `This page contacts no site but ${this.root.origin}. Host the pack there, or download it and open its folder.`,
      );
    }
    url.pathname = url.pathname.replace(/\/?(manifest\.json)?$/, '/');
    return this.add({ read: (name) => fetchPackFile(url, name) });
  }

  async remove(namespace: string): Promise<void> {
    await this.replace(namespace, new Map());
  }

  /** Takes the place of any pack of the same namespace, which it returns. */
  private async add(source: PackSource): Promise<string> {
    const files = await readWhole(source);
    const { namespace } = parseManifest(files.get(MANIFEST_FILE) as Uint8Array);
    await this.replace(namespace, files).catch((error: unknown) => {
      if (!isStorageFull(error)) throw error;
      throw new InputError('The browser has no room for this pack. Free some space under Storage.');
    });
    return namespace;
  }

  private async replace(namespace: string, files: ReadonlyMap<string, Uint8Array>): Promise<void> {
    await this.database((database) => {
      const transaction = database.transaction(['packs', 'files'], 'readwrite', { durability: 'strict' });
      const packs = transaction.objectStore('packs');
      const store = transaction.objectStore('files');
      return Promise.all([
        transaction.done,
        store.delete(filesOf(namespace)),
        ...Array.from(files, ([name, bytes]) => store.put(bytes, [namespace, name])),
        files.size > 0 ? packs.put(Date.now(), namespace) : packs.delete(namespace),
      ]);
    });
  }
}

async function readWhole(source: PackSource): Promise<Map<string, Uint8Array>> {
  const manifest = await source.read(MANIFEST_FILE);
  const files = allFiles(parseManifest(manifest)).map(
    async ({ name }) => [name, await source.read(name)] as const,
  );
  return new Map([[MANIFEST_FILE, manifest], ...(await Promise.all(files))]);
}
