import { gunzipSync } from '#gunzip';
import { messageOf } from '../input-error.ts';
import { checkLimit } from '../limits.ts';
import { PackFileError } from './source.ts';

const inflatedAhead = new WeakMap<Uint8Array, Uint8Array>();

/** Node's zlib is three times as fast as fflate, so `#gunzip` is that where it exists. */
export function inflate(file: Uint8Array): Uint8Array {
  const ready = inflatedAhead.get(file);
  inflatedAhead.delete(file);
  try {
    const size = statedSize(file);
    // Node needs telling to make one buffer of the stated size. fflate does so by itself.
    const bounds: object = { chunkSize: size + 64, maxOutputLength: size };
    return ready ?? gunzipSync(file, bounds);
  } catch (error) {
    throw new PackFileError(`A pack file cannot be unpacked: ${messageOf(error)}`, { cause: error });
  }
}

/** A browser's zlib is as fast as Node's, but only works asynchronously: this readies a file for `inflate`. */
export async function inflateAhead(file: Uint8Array): Promise<Uint8Array> {
  try {
    const whole = new Uint8Array(statedSize(file));
    const { readable, writable } = new DecompressionStream('gzip');
    const writer = writable.getWriter();
    let length = 0;
    const write = (piece: Uint8Array): void => {
      whole.set(piece, length);
      length += piece.length;
    };
    await Promise.all([
      readable.pipeTo(new WritableStream({ write })),
      writer.write(file as Uint8Array<ArrayBuffer>),
      writer.close(),
    ]);
    inflatedAhead.set(file, whole);
  } catch {
    // `inflate` says what is wrong with it.
  }
  return file;
}

function statedSize(file: Uint8Array): number {
  const size = new DataView(file.buffer, file.byteOffset, file.length).getUint32(file.length - 4, true);
  checkLimit('packFileBytes', size);
  return size;
}
