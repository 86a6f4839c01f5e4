import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { coreFiles, parseManifest } from '../../src/pack/manifest.ts';
import { fold } from '../../src/text/fold.ts';
import { PARTS } from '../host.ts';

export const MANIFEST = parseManifest(readFileSync(join(PARTS.pack, 'manifest.json')));
export const CORE = coreFiles(MANIFEST).map(({ name }) => name);

/** The file of the shard that holds a name. */
export function shardOf(name: string): string {
  return (MANIFEST.shards.findLast(({ key }) => key <= fold(name)) ?? MANIFEST.shards[0]).name;
}
