import { fold } from '../../src/text/fold.ts';
import { bareTitle } from '../../src/text/titles.ts';
import type { Database } from '../database.ts';

/** Each pass halves every chain. */
const REDIRECT_PASSES = 4;
/** Words that two titles of one thing may differ by. */
const OPTIONAL = new Set('the of and national mens fc inc ltd co corp corporation company plc'.split(' '));

/** Makes the table `redirects`, with each chain followed to its end and loops left out. */
export async function resolveRedirects(database: Database): Promise<void> {
  await database.table(
    'redirects',
    `SELECT title, min(target) AS target FROM dump_redirects
     WHERE title NOT IN (SELECT title FROM dump_pages WHERE kind = 'article') GROUP BY title`,
  );
  for (let pass = 0; pass < REDIRECT_PASSES; pass++) {
    await database.table(
      'redirects',
      `SELECT a.title, coalesce(b.target, a.target) AS target
       FROM redirects a LEFT JOIN redirects b ON a.target = b.title`,
    );
  }
  await database.run('DELETE FROM redirects WHERE target IN (SELECT title FROM redirects)');
}

/** Makes `linked_titles`, the counts of each anchor and target, and `titles`, all that may be an entity. */
export async function gatherTitles(database: Database): Promise<void> {
  await database.table(
    'linked_titles',
    `SELECT key, coalesce(r.target, l.target) AS title, count(*)::INT AS links, sum(lower::INT)::INT AS lower
     FROM dump_links l LEFT JOIN redirects r ON l.target = r.title GROUP BY ALL`,
  );
  const known = `
    SELECT title, max(listed), max(views), sum(links), sum(lower) FROM (
      SELECT title, 1 AS listed, views, 0 AS links, 0 AS lower FROM catalogue
      UNION ALL SELECT title, 1, -1, 0, 0 FROM dump_pages WHERE kind = 'article'
      UNION ALL SELECT title, 0, -1, links, lower FROM linked_titles
      UNION ALL SELECT title, 0, -1, 0, 0 FROM annotated_names)
    WHERE title <> '' AND NOT ends_with(title, '(disambiguation)')
      AND title NOT IN (SELECT title FROM dump_redirects SEMI JOIN redirects USING (title))
      AND title NOT IN (SELECT title FROM dump_pages WHERE kind = 'disambiguation')
    GROUP BY title`;
  const columns =
    'title VARCHAR, listed BOOLEAN, views DOUBLE, links INT, lower INT, key VARCHAR, bare VARCHAR, gist VARCHAR';
  await database.load('titles', columns, async (write) => {
    for await (const rows of database.rows(known)) {
      for (const row of rows) {
        const key = fold(row[0]);
        const bare = bareTitle(row[0]);
        write(...row, key, bare === row[0] ? key : fold(bare), row[3] === '0' ? '' : gistOf(key));
      }
    }
  });
}

/** "English cricket team" and "England cricket team" share a gist: the words' beginnings, in any order. */
function gistOf(key: string): string {
  const isInitial = (word: string, at: number, all: string[]): boolean =>
    at === 1 && all.length === 3 && /^[a-z]$/.test(word);
  const kept = key.split(' ').filter((word, at, all) => !OPTIONAL.has(word) && !isInitial(word, at, all));
  return kept
    .map((word) => (kept.length === 1 || /\d/.test(word) ? word : Array.from(word).slice(0, 4).join('')))
    .sort()
    .join(' ');
}
