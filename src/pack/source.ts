/** Where a pack's files come from: a folder, a URL, a cache or memory. */
export interface PackSource {
  /** The bytes of `manifest.json`, or of a file that it lists. */
  read(name: string): Promise<Uint8Array>;
}

export const MANIFEST_FILE = 'manifest.json';

/** A pack file is missing, damaged or out of reach. Mentions that need it fail; the others link. */
export class PackFileError extends Error {
  override name = 'PackFileError';
}

type Sha256 = (bytes: Uint8Array) => Uint8Array | Promise<Uint8Array>;

/** A page served over plain http has no `crypto.subtle`. */
const webSha256: Sha256 = async (bytes) =>
  crypto.subtle
    ? new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>))
    : (await import('@noble/hashes/sha2.js')).sha256(bytes);

/** Pack files are named by their content, so the name is also the checksum. */
export async function contentName(bytes: Uint8Array, sha256 = webSha256): Promise<string> {
  const hex = Array.from((await sha256(bytes)).subarray(0, 8), (byte) => byte.toString(16).padStart(2, '0'));
  return `${hex.join('')}.bin`;
}

/** Sources pass every file through this before they use or keep it. */
export async function verified(name: string, bytes: Uint8Array, sha256?: Sha256): Promise<Uint8Array> {
  if (name === MANIFEST_FILE || (await contentName(bytes, sha256)) === name) return bytes;
  throw new PackFileError(`Pack file ${name} is damaged or is not a pack file: its checksum does not match.`);
}
