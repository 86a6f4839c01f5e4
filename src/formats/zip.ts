import { type UnzipFileInfo, unzipSync } from 'fflate';
import { InputError, messageOf } from '../input-error.ts';
import { checkLimit } from '../limits.ts';

/** What a zip and the zips inside it have unpacked to so far. */
export interface Unpacked {
  files: number;
  bytes: number;
}

function unzip(bytes: Uint8Array, filter: (entry: UnzipFileInfo) => boolean): Record<string, Uint8Array> {
  try {
    return unzipSync(bytes, { filter });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Cannot be unpacked: it is damaged, or has a password (${messageOf(error)}).`);
  }
}

/** Unpacks the wanted files. The limits are checked against the zip's listing first, so a bomb costs nothing. */
export function unpack(
  bytes: Uint8Array,
  isWanted: (name: string) => boolean,
  unpacked: Unpacked = { files: 0, bytes: 0 },
): [name: string, content: Uint8Array][] {
  unzip(bytes, ({ name, size, originalSize }) => {
    checkLimit('zipFiles', ++unpacked.files);
    if (isWanted(name)) unpacked.bytes += Math.max(size, originalSize);
    checkLimit('unzippedBytes', unpacked.bytes);
    return false;
  });
  return Object.entries(unzip(bytes, ({ name }) => isWanted(name)));
}
