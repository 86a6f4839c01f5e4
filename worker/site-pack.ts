import { remember } from '../src/maps.ts';
import { inflateAhead } from '../src/pack/inflate.ts';
import {
  allFiles,
  bytesIn,
  coreFiles,
  type Manifest,
  type PackFile,
  parseManifest,
} from '../src/pack/manifest.ts';
import { MANIFEST_FILE, type PackSource } from '../src/pack/source.ts';
import { isStorageFull } from '../src/site/database.ts';
import { type FetchOptions, fetchPackFile } from './fetch-pack-file.ts';
import { ShardCache } from './shard-cache.ts';
import type { PackStorage, Report } from './status.ts';

/** Progress goes to the page in steps of this size, not for every network chunk. */
const REPORT_BYTES = 100_000;

/** The pack that the site serves: each file is fetched once, verified, and kept in IndexedDB. */
export class SitePack implements PackSource {
  readonly manifest: Promise<Manifest>;
  private readonly cache: ShardCache;
  private readonly manifestBytes: Promise<Uint8Array>;
  private readonly reading = new Map<string, Promise<Uint8Array>>();
  /** Core files that were asked for ahead of the engine, held until it takes them. */
  private readonly ahead = new Map<string, Promise<Uint8Array>>();
  private readonly coreStarted: Promise<void>;

  constructor(
    root: URL,
    private readonly report: Report,
  ) {
    this.cache = new ShardCache(root);
    this.manifestBytes = fetchPackFile(this.cache.folder, MANIFEST_FILE);
    this.manifest = this.manifestBytes.then(parseManifest);
    // A bad manifest is reported by the engine, which reads it too.
    this.coreStarted = this.manifest.then((manifest) => this.startCore(coreFiles(manifest))).catch(() => {});
    // Plain HTTP has no service worker, whose job it is elsewhere to clear away an earlier pack's files.
    if (!isSecureContext) this.manifest.then((now) => this.cache.keepOnly(allFiles(now))).catch(() => {});
  }

  async read(name: string): Promise<Uint8Array> {
    if (name === MANIFEST_FILE) return this.manifestBytes;
    await this.coreStarted;
    const early = this.ahead.get(name);
    this.ahead.delete(name);
    return early ?? this.load(name);
  }

  async storage(): Promise<PackStorage> {
    const [manifest, names] = await Promise.all([this.manifest, this.cache.names()]);
    const isKept = (file: PackFile): boolean => names.has(file.name);
    return {
      total: bytesIn(allFiles(manifest)),
      core: bytesIn(coreFiles(manifest)),
      kept: bytesIn(allFiles(manifest).filter(isKept)),
    };
  }

  async download(options: FetchOptions): Promise<void> {
    await this.cache.download(allFiles(await this.manifest), options);
  }

  /** Frees every shard. The core stays, and so do the files of an update that is waiting. */
  async free(): Promise<void> {
    await this.cache.remove((await this.manifest).shards.map(({ name }) => name));
    this.report({ storageFull: false });
  }

  private startCore(files: readonly PackFile[]): void {
    const total = bytesIn(files);
    let loaded = 0;
    let reported = 0;
    const onBytes = (count: number): void => {
      loaded = Math.min(total, loaded + count);
      if (loaded - reported < REPORT_BYTES && loaded < total) return;
      reported = loaded;
      this.report({ loaded });
    };
    this.report({ loaded, total });
    for (const { name } of files) {
      const bytes = this.load(name, onBytes);
      bytes.catch(() => {});
      this.ahead.set(name, bytes);
    }
  }

  /** Callers that want one file at the same time share one fetch. */
  private load(name: string, onBytes?: FetchOptions['onBytes']): Promise<Uint8Array> {
    return remember(this.reading, name, () =>
      this.keptOrFetched(name, onBytes)
        .then(inflateAhead)
        .finally(() => this.reading.delete(name)),
    );
  }

  private async keptOrFetched(name: string, onBytes?: FetchOptions['onBytes']): Promise<Uint8Array> {
    const kept = await this.cache.get(name);
    if (kept) {
      onBytes?.(kept.length);
      return kept;
    }
    const bytes = await fetchPackFile(this.cache.folder, name, { onBytes });
    // Linking neither waits for the disk nor depends on it.
    this.cache.put(name, bytes).catch((error) => isStorageFull(error) && this.report({ storageFull: true }));
    return bytes;
  }
}
