import type { Database } from '../database.ts';

/** Loads what `CorpusWriter` wrote. The text itself stays in `corpus-*.tsv`: page, kind, text, then each link. */
export async function loadCorpus(database: Database): Promise<void> {
  const tables = {
    // `serial` and `line` count within a thread. `lower` tells an anchor in lower case.
    links:
      'thread TINYINT, serial BIGINT, line BIGINT, page VARCHAR, key VARCHAR, target VARCHAR, lower BOOLEAN',
    // `kind` is article, disambiguation, or listed (described in a list). `bold` has keys between bars.
    pages: 'title VARCHAR, kind VARCHAR, label VARCHAR, person BOOLEAN, bold VARCHAR, opening VARCHAR',
    redirects: 'title VARCHAR, target VARCHAR',
    words: 'key VARCHAR, lines BIGINT',
  };
  for (const [name, columns] of Object.entries(tables)) {
    await database.table(`dump_${name}`, `FROM ${database.files(`${name}-*.tsv`, columns)}`);
  }
}
