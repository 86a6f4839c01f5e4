import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { InputError } from '../src/input-error.ts';
import { fold } from '../src/text/fold.ts';
import { normaliseTitle } from '../src/text/titles.ts';
import { shortLabel } from './corpus/labels.ts';
import type { Database } from './database.ts';
import { openBytes } from './dump/decompress.ts';

const FIELDS = ['title', 'popularity', 'qid', 'type', 'description', 'aliases'];

/** Makes the table `catalogue`, empty where there is no file. Unknown views are -1. */
export async function loadCatalogue(database: Database, path: string | undefined): Promise<void> {
  const columns = 'title VARCHAR, views DOUBLE, qid VARCHAR, place BOOLEAN, label VARCHAR, aliases VARCHAR';
  await database.load('catalogue', columns, async (write) => {
    if (path === undefined) return;
    let places: number[] | undefined;
    let line = 0;
    // Titles hold bare quotes, so this is not CSV: a tab always ends a cell.
    for await (const row of createInterface({ input: Readable.from(openBytes(path)), crlfDelay: Infinity })) {
      line++;
      const cells = row.split('\t').map((cell) => cell.trim());
      if (!places) {
        const header = cells.map((cell) => cell.toLowerCase());
        if (header.includes('title')) places = FIELDS.map((field) => header.indexOf(field));
        continue;
      }
      const [title, popularity, qid, type, description, aliases] = places.map((place) => cells[place] ?? '');
      if (!title) continue;
      if (!(Number(popularity) >= 0)) {
        throw new InputError(`${path}, line ${line}: the popularity "${popularity}" is not a plain number.`);
      }
      const keys = aliases.split('|').map(fold).join('|');
      const label = description && shortLabel(description);
      write(normaliseTitle(title), popularity || -1, qid, Number(type === 'geotagged'), label, keys);
    }
    if (!places) throw new InputError(`${path}: no tab-separated header row has a column named "title".`);
  });
}
