import { namedMentions } from '../src/candidates/annotated.ts';
import type { DocumentRecord } from '../src/formats/document.ts';
import type { Database } from './database.ts';
import { RowWriter, readRows } from './rows.ts';
import type { Work } from './work.ts';

const HELD_OUT_FILE = 'held-out.jsonl';

/**
 * Joins the passages that the counts, the graph and the vectors have not seen, for training. A link to an
 * unlisted title, whose anchor also names a listed one, is most likely an old redirect: it loses its label.
 */
export async function writeHeldOut(work: Work, database: Database): Promise<void> {
  await database.load('held_out', 'key VARCHAR, title VARCHAR', async (write) => {
    for await (const document of passages(work)) {
      for (const [key, { title }] of namedMentions(document)) write(key, String(title));
    }
  });
  const query = `SELECT DISTINCT key, title FROM held_out
    WHERE title NOT IN (SELECT k.title FROM known_as k JOIN entities USING (entity) WHERE listed)
      AND key IN (SELECT n.key FROM names n JOIN entities USING (entity) WHERE listed)`;
  const doubtful = new Set<string>();
  for await (const rows of database.rows(query)) for (const row of rows) doubtful.add(row.join('\t'));
  const out = new RowWriter(work.path(HELD_OUT_FILE));
  for await (const document of passages(work)) {
    for (const [key, mention] of namedMentions(document)) {
      if (doubtful.has(`${key}\t${mention.title}`)) mention.title = undefined;
    }
    out.write(JSON.stringify(document));
  }
  out.close();
}

async function* passages(work: Work): AsyncGenerator<DocumentRecord> {
  for (let thread = 0; thread < work.settings.threads; thread++) {
    for await (const rows of readRows(work.path(`held-out-${thread}.tsv`))) {
      for (const [json] of rows) yield JSON.parse(json);
    }
  }
}
