import { readdirSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { documentsAt } from '../cli/read-documents.ts';
import type { DocumentRecord } from '../src/formats/document.ts';

export interface GoldSet {
  name: string;
  documents: DocumentRecord[];
}

export async function readSet(path: string): Promise<GoldSet> {
  const documents = await documentsAt(path);
  return { name: basename(path, extname(path)), documents };
}

export async function readSets(folder: string): Promise<GoldSet[]> {
  const sets: GoldSet[] = [];
  for (const file of readdirSync(folder).sort()) sets.push(await readSet(join(folder, file)));
  return sets;
}
