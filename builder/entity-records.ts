import { heaviest, tally } from '../src/maps.ts';
import type { EntityRecord } from '../src/pack/records.ts';
import type { Vocabulary } from '../src/pack/vocabulary.ts';
import { loadArray } from './arrays.ts';
import type { Database } from './database.ts';
import { loadSignatures } from './graph/signatures.ts';
import { FIRST_ENTITY } from './vectors/token-stream.ts';
import type { Work } from './work.ts';

const TERMS = 6;

/** Every entity as the pack stores it, in order. */
export async function* entityRecords(
  work: Work,
  database: Database,
  words: Vocabulary,
): AsyncGenerator<EntityRecord> {
  const ranks = loadArray(work, 'page-rank', Float32Array);
  const topics = loadArray(work, 'topics', Uint8Array);
  const spaceRows = loadArray(work, 'space-rows', Int32Array);
  const [vectorOf, senseOf] = ['vector', 'sense'].map((name) => loadCodes(work, name, words.quantiser.width));
  const signatureOf = loadSignatures(work);
  const query = `SELECT e.entity, title, e.key, label, qid, flags, views, e.links, coalesce(a.links, 0), opening
    FROM entities e JOIN descriptions USING (entity) JOIN flags USING (entity)
    LEFT JOIN anchors a ON a.key = e.key AND a.entity = e.entity ORDER BY e.entity`;
  for await (const rows of database.rows(query)) {
    for (const [index, title, key, label, qid, flags, views, links, titleLinks, opening] of rows) {
      const entity = Number(index);
      const vector = vectorOf(entity);
      yield {
        title,
        id: '',
        label,
        qid,
        flags: Number(flags),
        views: Number(views),
        links: Number(links),
        titleLinks: Number(titleLinks),
        pageRank: Math.round(10 * ranks[entity]),
        topic: vector ? 0 : topics[entity],
        vector,
        sense: senseOf(spaceRows[FIRST_ENTITY + entity]),
        related: signatureOf(entity, signatureLength(Number(links), vector !== undefined)),
        terms: vector && opening ? bestTerms(opening, key, words) : [],
      };
    }
  }
}

/** Rare entities hold less. */
function signatureLength(links: number, hasVector: boolean): number {
  return hasVector ? Math.round(1 + 1.1 * Math.log2(2 + links) ** 1.35) : 1;
}

function loadCodes(work: Work, name: string, width: number): (row: number) => Uint8Array | undefined {
  const wanted = loadArray(work, `${name}-wanted`, Uint8Array);
  const codes = loadArray(work, `${name}-codes`, Uint8Array);
  return (row) => (wanted[row] ? codes.subarray(row * width, (row + 1) * width) : undefined);
}

/** The stems with the highest TF-IDF in an opening, but for the title's own. */
function bestTerms(opening: string, titleKey: string, words: Vocabulary): number[] {
  const stemsOf = (keys: string): number[] => keys.split(' ').map((key) => words.stem(words.row(key)));
  const weights = new Map<number, number>();
  for (const stem of stemsOf(opening)) {
    // Very rare words have the highest IDF, but texts seldom repeat them.
    if (words.isContent(stem)) tally(weights, stem, Math.min(9, words.idf(stem)));
  }
  for (const stem of stemsOf(titleKey)) weights.delete(stem);
  return heaviest(weights, TERMS);
}
