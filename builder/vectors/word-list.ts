import { MAX_WORDS } from '../../src/pack/vocabulary.ts';
import type { Database } from '../database.ts';

/** The commonest words, by row of the vocabulary. Row 0 stands for every other word. */
export interface WordList {
  keys: string[];
  /** The lines of the corpus in which each stands. */
  lines: number[];
  idfs: number[];
}

/** A small corpus is weighed as if it had this many lines, so that its words still count as rare. */
const LEAST_LINES = 10_000;

export async function commonestWords(database: Database): Promise<WordList> {
  const total = Math.max(
    LEAST_LINES,
    await database.number("SELECT sum(lines) FROM dump_words WHERE key = ''"),
  );
  const list: WordList = { keys: [''], lines: [0], idfs: [0] };
  // Of the numbers, only small ones and years have a meaning of their own.
  const query = `SELECT key, sum(lines) AS lines FROM dump_words
    WHERE regexp_matches(key, '\\pL|^\\d\\d?$|^(1\\d|20)\\d\\d$') GROUP BY key ORDER BY 2 DESC, key LIMIT ${MAX_WORDS}`;
  for await (const rows of database.rows(query)) {
    for (const [key, lines] of rows) {
      list.keys.push(key);
      list.lines.push(Number(lines));
      list.idfs.push(Math.max(0, Math.log(total / Number(lines))));
    }
  }
  return list;
}

export function rowsOf(keys: readonly string[]): Map<string, number> {
  return new Map(keys.map((key, row) => [key, row]));
}
