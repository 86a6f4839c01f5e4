import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { InputError, messageOf } from '../src/input-error.ts';
import { WIKIPEDIA } from '../src/linker/types.ts';
import { allFiles, type Manifest, PACK_FILE_NAME } from '../src/pack/manifest.ts';
import { MANIFEST_FILE, PackFileError, type PackSource, verified } from '../src/pack/source.ts';
import type { PutFile } from '../src/pack/write.ts';

export const SHIPPED_PACK = join(
  dirname(createRequire(import.meta.url).resolve('referent/package.json')),
  'model-shards',
);

const sha256 = (bytes: Uint8Array): Uint8Array => createHash('sha256').update(bytes).digest();

/** The name "wikipedia" means the shipped pack, unless a pack is there. */
export function packFolder(name: string): string {
  if (existsSync(join(name, MANIFEST_FILE))) return name;
  if (name === WIKIPEDIA) return SHIPPED_PACK;
  throw new InputError(`${name} is not a pack: it has no ${MANIFEST_FILE}.`);
}

export function folderSource(name: string): PackSource {
  const folder = packFolder(name);
  // Shards are small, and waiting for the thread pool takes longer than reading and hashing them.
  return {
    async read(file: string): Promise<Uint8Array> {
      let bytes: Buffer;
      try {
        bytes = readFileSync(join(folder, file));
      } catch (error) {
        throw new PackFileError(`A pack file cannot be read: ${messageOf(error)}.`, { cause: error });
      }
      return verified(file, new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length), sha256);
    },
  };
}

/** Replaces a folder's pack whole: the old one stays usable until the new manifest is in place. */
export async function writePackFolder(
  folder: string,
  write: (put: PutFile) => Promise<Manifest>,
): Promise<Manifest> {
  await mkdir(folder, { recursive: true });
  const manifest = await write(async (name, bytes) => {
    const path = join(folder, name);
    await writeFile(`${path}.part`, bytes);
    await rename(`${path}.part`, path);
  });
  const used = new Set(allFiles(manifest).map(({ name }) => name));
  for (const name of await readdir(folder)) {
    if (PACK_FILE_NAME.test(name) && !used.has(name)) await rm(join(folder, name));
  }
  return manifest;
}
