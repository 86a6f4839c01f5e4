import { InputError } from '../input-error.ts';
import { OWN, WIKIDATA, WIKIPEDIA } from '../linker/types.ts';

const RESERVED = [WIKIPEDIA, WIKIDATA, OWN];
const ENTITY_FILE = /\.(?:csv|tsv|tab|txt|jsonl|ndjson|json)$/i;
/** A browser's mark on a second download, which would otherwise make a second knowledge base. */
const COPY_NUMBER = / ?\(\d+\)$/;

export function isEntityFile(path: string): boolean {
  return ENTITY_FILE.test(path);
}

/** The namespace for a knowledge base of this name, or from a file of this name: "Our staff.csv" gives "our-staff". */
export function namespaceOf(name: string): string {
  const stem = name
    .replace(/^.*[\\/]/, '')
    .replace(ENTITY_FILE, '')
    .replace(COPY_NUMBER, '');
  const namespace = stem
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join('-');
  if (!namespace) throw new InputError('A knowledge base needs a name with a letter or digit in it.');
  return RESERVED.includes(namespace) ? `${namespace}-entities` : namespace;
}
