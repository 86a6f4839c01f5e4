/** A file on disk, in a zip, dropped on the page or held in memory. */
export interface InputFile {
  /** Names the file in messages, and finds its neighbours. Folders are separated by `/`. */
  path: string;
  /** Its documents' ids come from this: the path inside the folder or zip that was opened. */
  name: string;
  /** It was found in a folder or zip, where files of no known format are passed over. */
  found?: boolean;
  size?: number;
  stream(): AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
}

const PIECE_BYTES = 65_536;

export function memoryFile(name: string, content: string | Uint8Array): InputFile {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  return {
    path: name,
    name,
    size: bytes.length,
    *stream() {
      for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
    },
  };
}

export function blobFile(name: string, blob: Blob): InputFile {
  return {
    path: name,
    name,
    size: blob.size,
    // Slices, because Safari cannot iterate over a stream.
    async *stream() {
      const step = 16 * PIECE_BYTES;
      for (let at = 0; at < blob.size; at += step) {
        yield new Uint8Array(await blob.slice(at, at + step).arrayBuffer());
      }
    },
  };
}

/** The same files, telling of each piece as it is read. */
export function metered(files: readonly InputFile[], onBytes: (count: number) => void): InputFile[] {
  return files.map((file) => ({
    ...file,
    async *stream() {
      for await (const piece of file.stream()) {
        onBytes(piece.length);
        yield piece;
      }
    },
  }));
}

export function totalBytes(files: readonly InputFile[]): number {
  return files.reduce((sum, { size = 0 }) => sum + size, 0);
}

export function extensionOf(name: string): string {
  return /\.([a-z][a-z\d]{0,7})$/i.exec(name)?.[1].toLowerCase() ?? '';
}

/** A file's name without its extension. */
export function stemOf({ name }: Pick<InputFile, 'name'>): string {
  const extension = extensionOf(name);
  return extension ? name.slice(0, -extension.length - 1) : name;
}

/** The order in which people see a folder: "2" before "10". */
export function sortedByName<T extends { name: string }>(files: readonly T[]): T[] {
  const { compare } = new Intl.Collator('en', { numeric: true });
  return files.toSorted((a, b) => compare(a.name, b.name));
}

/** Where files of two folders have one name, each goes by its whole path, so that their documents' ids differ. */
export function withDistinctNames(files: readonly InputFile[]): InputFile[] {
  const areDistinct = new Set(files.map(({ name }) => name)).size === files.length;
  return files.map((file) => (areDistinct ? file : { ...file, name: file.path }));
}
