import type { DBSchema } from 'idb';
import type { Manifest, PackFile } from '../src/pack/manifest.ts';
import { verified } from '../src/pack/source.ts';
import { reopeningDatabase, type WithDatabase } from '../src/site/database.ts';
import { PACK_FOLDER } from '../src/site/layout.ts';
import { scopedName } from '../src/site/scope.ts';
import { type FetchOptions, fetchPackFile } from './fetch-pack-file.ts';

const DOWNLOAD_LANES = 6;

interface Schema extends DBSchema {
  /** By content name, so the files of an old and a new pack can lie side by side during an update. */
  files: { key: string; value: Uint8Array };
  /** The manifest of the installed version, which an update compares its own with. */
  installed: { key: 'manifest'; value: Manifest };
}

/** The site's pack files that this browser has kept. The worker and the service worker share it. */
export class ShardCache {
  readonly folder: URL;
  private readonly database: WithDatabase<Schema>;

  constructor(root: URL) {
    this.folder = new URL(PACK_FOLDER, root);
    this.database = reopeningDatabase<Schema>(scopedName('shards', root), 1, (database) => {
      database.createObjectStore('files');
      database.createObjectStore('installed');
    });
  }

  /** Undefined for a file that is not kept, is damaged, or cannot be read: all three are fetched again. */
  async get(name: string): Promise<Uint8Array | undefined> {
    try {
      const bytes = await this.database((database) => database.get('files', name));
      return bytes && (await verified(name, bytes));
    } catch {
      return undefined;
    }
  }

  async put(name: string, bytes: Uint8Array): Promise<void> {
    await this.database((database) => database.put('files', bytes, name));
  }

  async names(): Promise<Set<string>> {
    return new Set(await this.database((database) => database.getAllKeys('files')));
  }

  /** Fetches those of `files` that are not kept yet. What came before a failure stays kept. */
  async download(files: readonly PackFile[], { signal, onBytes }: FetchOptions = {}): Promise<void> {
    const kept = await this.names();
    const queue = files.filter((file) => !kept.has(file.name)).values();
    const failures: unknown[] = [];
    const lane = async (): Promise<void> => {
      for (const { name, bytes } of queue) {
        await this.put(name, await fetchPackFile(this.folder, name, { signal }));
        onBytes?.(bytes);
        if (failures.length > 0) return;
      }
    };
    await Promise.all(
      Array.from({ length: DOWNLOAD_LANES }, () => lane().catch((error) => failures.push(error))),
    );
    if (failures.length > 0) throw failures[0];
  }

  async keepOnly(files: readonly PackFile[]): Promise<void> {
    const wanted = new Set(files.map((file) => file.name));
    await this.remove([...(await this.names())].filter((name) => !wanted.has(name)));
  }

  async remove(names: readonly string[]): Promise<void> {
    await this.database(async (database) => {
      const { store, done } = database.transaction('files', 'readwrite');
      await Promise.all([...names.map((name) => store.delete(name)), done]);
    });
  }

  installedManifest(): Promise<Manifest | undefined> {
    return this.database((database) => database.get('installed', 'manifest'));
  }

  async setInstalledManifest(manifest: Manifest): Promise<void> {
    await this.database((database) => database.put('installed', manifest, 'manifest'));
  }
}
