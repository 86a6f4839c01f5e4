import { createReadStream } from 'node:fs';
import { extname } from 'node:path';
import { PassThrough, pipeline } from 'node:stream';
import { createBrotliDecompress, createGunzip } from 'node:zlib';
import unbzip2 from 'unbzip2-stream';
import { InputError, messageOf } from '../../src/input-error.ts';

const CHUNK = 1 << 20;

const DECOMPRESSORS: Record<string, () => NodeJS.ReadWriteStream> = {
  '.gz': () => createGunzip({ chunkSize: CHUNK }),
  '.br': () => createBrotliDecompress({ chunkSize: CHUNK }),
  '.bz2': () => unbzip2(),
};

/** The bytes of a file stopped coming. `reason` lets a reader say how far it had got. */
export class UnreadableError extends InputError {
  constructor(
    path: string,
    readonly reason: string,
  ) {
    super(`${nameOf(path)}: ${reason}`);
  }
}

export function nameOf(path: string): string {
  return path === '-' ? 'standard input' : path;
}

/**
 * The content of a plain, .gz, .br or .bz2 file, or of standard input for `-`.
 * `onBytes` is told the size of each piece read from disk, before decompression.
 */
export async function* openBytes(path: string, onBytes?: (n: number) => void): AsyncGenerator<Buffer> {
  const decompressor = DECOMPRESSORS[extname(path).toLowerCase()];
  const file = path === '-' ? process.stdin : createReadStream(path, { highWaterMark: CHUNK });
  const output = new PassThrough();
  // A failure anywhere in the pipeline destroys `output`, and so reaches the catch below.
  pipeline([file, ...(decompressor ? [decompressor()] : []), output], () => {});
  if (onBytes) file.on('data', (chunk: Buffer | string) => onBytes(chunk.length));
  try {
    yield* output;
  } catch (error) {
    throw new UnreadableError(path, reasonOf(error));
  }
}

function reasonOf(error: unknown): string {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT') return 'no such file.';
  if (syscall) return `it cannot be read (${messageOf(error)}).`;
  return 'the compressed data is cut short or damaged.';
}
