import { expose } from 'comlink';
import { buildOwnPack } from '../src/custom/own-pack.ts';
import { blobFile } from '../src/formats/input-file.ts';
import type { Problem } from '../src/formats/problem.ts';
import { checkLimit } from '../src/limits.ts';
import { Pack } from '../src/pack/pack.ts';
import { SitePack } from './site-pack.ts';

export interface Built {
  files: Map<string, Uint8Array>;
  namespace: string;
  entities: number;
  problems: Problem[];
}

/** Turns an entity file into a pack, with the word vectors and models of the site's own. */
export async function buildFromFile(
  file: File,
  root: string,
  onProgress: (done: number, total: number) => void,
): Promise<Built> {
  checkLimit('importBytes', file.size);
  const base = await Pack.open(new SitePack(new URL(root), () => {}));
  const files = new Map<string, Uint8Array>();
  const problems: Problem[] = [];
  const { namespace, counts } = await buildOwnPack(
    blobFile(file.name, file),
    base,
    (name, bytes) => void files.set(name, bytes),
    { report: (problem) => problems.push(problem), onProgress },
  );
  return { files, namespace, entities: counts.entities, problems };
}

expose(buildFromFile);
