import { InputError } from './input-error.ts';
import { numeral } from './text/wording.ts';

const MEGABYTE = 1_000_000;

/** What Referent takes. Each is far above ordinary use, and input past one is refused at once. */
export const LIMITS = {
  documentCharacters: { most: 20_000_000, of: 'characters in a document' },
  documentMentions: { most: 250_000, of: 'mentions in a document' },
  /** Streamed formats have no limit on the file: this one applies to each line, row or record. */
  fileBytes: { most: 250 * MEGABYTE, of: 'bytes in a file or record that is read whole' },
  unzippedBytes: { most: 500 * MEGABYTE, of: 'bytes unpacked from a zip' },
  zipFiles: { most: 100_000, of: 'files in a zip' },
  zipDepth: { most: 3, of: 'zips inside one another' },
  nesting: { most: 500, of: 'levels of nesting' },
  importBytes: { most: 500 * MEGABYTE, of: 'bytes in one import into the page' },
  backupBytes: { most: 1000 * MEGABYTE, of: 'bytes in a backup, before compression' },
  packFileBytes: { most: 250 * MEGABYTE, of: 'bytes in one file of a pack' },
  requestBytes: { most: 25 * MEGABYTE, of: 'bytes in a request' },
  ownEntities: { most: 2_000_000, of: 'entities in a file of your own' },
  ownNameCharacters: { most: 500, of: "characters in an entity's id or name" },
} as const;

export type LimitName = keyof typeof LIMITS;

export function describeLimit(name: LimitName): string {
  const { most, of } = LIMITS[name];
  return `Over the limit of ${numeral(most)} ${of}.`;
}

export function checkLimit(name: LimitName, amount: number): void {
  if (amount > LIMITS[name].most) throw new InputError(describeLimit(name));
}
