import crc from 'crc-32';
import { type UnzipFileInfo, unzipSync } from 'fflate';
import { InputError, messageOf } from '../input-error.ts';
import { checkLimit } from '../limits.ts';

/** A record of the central directory. */
const LISTING = { first: 0x50, signature: 0x504b0102, checksumAt: 16, bytes: 46 };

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
  const files = Object.entries(unzip(bytes, ({ name }) => isWanted(name)));
  const checksums = listedChecksums(bytes);
  const damaged = files.find(([, content]) => !checksums.has(crc.buf(content)));
  if (damaged) throw new InputError(`Cannot be unpacked: ${damaged[0]} in it is damaged, or has a password.`);
  return files;
}

/** fflate neither checks nor gives the CRC-32 of a file, so this takes them from the records of the listing. */
function listedChecksums(bytes: Uint8Array): Set<number> {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const checksums = new Set<number>();
  const last = bytes.length - LISTING.bytes;
  for (
    let at = bytes.indexOf(LISTING.first);
    at >= 0 && at <= last;
    at = bytes.indexOf(LISTING.first, at + 1)
  ) {
    if (view.getUint32(at) === LISTING.signature) checksums.add(view.getInt32(at + LISTING.checksumAt, true));
  }
  return checksums;
}
