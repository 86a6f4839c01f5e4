import { stemmer } from 'stemmer';
import { partsOf, Quantiser } from '../../src/pack/quantiser.ts';
import { VIEWS_PER_LINK } from '../../src/pack/records.ts';
import { CONTENT_IDF, encodeVocabulary } from '../../src/pack/vocabulary.ts';
import { seededRandom } from '../../src/random.ts';
import { fold } from '../../src/text/fold.ts';
import { bareTitle } from '../../src/text/titles.ts';
import { addScaled, isZero, normalise, rowOf } from '../../src/vectors/vectors.ts';
import { entityColumn, saveArray, shared } from '../arrays.ts';
import type { Database } from '../database.ts';
import { withThreads } from '../threads.ts';
import type { Work } from '../work.ts';
import { centre } from './centre.ts';
import { type Codebooks, type Compressible, sampleOf } from './compress.ts';
import { addUnit, type ContextSums } from './contexts.ts';
import { overTokens } from './token-files.ts';
import { FIRST_ENTITY } from './token-stream.ts';
import { loadSpace, type TrainedSpace } from './train-vectors.ts';
import { whiten } from './whiten.ts';
import { commonestWords, rowsOf, type WordList } from './word-list.ts';

/** Entities with this many links get a sense vector too. */
const SENSE_LINKS = 40;
/** As context, a linked entity counts as much as a word with this inverse document frequency. */
const LINK_IDF = 11;
/** A page's opening, and a label with the title's qualifier, count as this many links' windows. */
const OPENING_WEIGHT = 4;
const LABEL_WEIGHT = 1.5;

/** Gives every entity with a link or a page its vector, and saves the codes, the topics and the vocabulary. */
export async function placeEntities(work: Work, database: Database): Promise<void> {
  const space = loadSpace(work);
  const { dim } = space;
  whiten([space.inputs], dim);
  const list = await commonestWords(database);
  const links = await entityColumn(database, 'links');
  const sums: ContextSums = {
    weights: contextWeights(space, list, links),
    links,
    entities: shared(Float32Array, links.length * dim),
    senses: shared(Float32Array, space.inputs.length),
  };
  await overTokens(work, 'Placing entities', 1, (thread, path, from) =>
    thread.sumContexts(space, sums, path, from),
  );
  await addDescriptions(database, space, sums, list);
  centre(sums.entities, dim);
  centre(sums.senses, dim);
  const senses = table(sums.senses, dim);
  for (const [entity, count] of links.entries()) {
    const row = space.rows[FIRST_ENTITY + entity];
    if (!row) continue;
    // The more links, the more skip-gram's own vector is trusted over the average.
    const vector = rowOf(sums.entities, entity, dim);
    addScaled(vector, rowOf(space.inputs, row, dim), (2 * count) / (count + 30));
    normalise(vector);
    senses.wanted[row] = Number(count >= SENSE_LINKS && !isZero(rowOf(sums.senses, row, dim)));
  }

  // Averaging brings the broad subjects back.
  whiten([space.inputs, sums.entities, sums.senses], dim);

  const entities = { ...table(sums.entities, dim), topics: shared(Uint8Array, links.length) };
  await chooseVectors(database, entities, dim, work.settings.vectors);
  const words = {
    ...table(space.inputs.subarray(0, list.keys.length * dim), dim),
    topics: shared(Uint8Array, list.keys.length),
  };
  words.wanted.fill(1, 1);
  const codebooks = await compress(work, words, entities, senses);
  saveArray(work, 'words', vocabularyOf(list, words, codebooks));
  saveArray(work, 'topics', entities.topics);
  for (const [name, { wanted, codes }] of Object.entries({ vector: entities, sense: senses })) {
    saveArray(work, `${name}-wanted`, wanted);
    saveArray(work, `${name}-codes`, codes);
  }
}

function table(vectors: Float32Array, dim: number): Compressible {
  const rows = vectors.length / dim;
  return { vectors, wanted: shared(Uint8Array, rows), codes: shared(Uint8Array, rows * partsOf(dim).length) };
}

function contextWeights(space: TrainedSpace, { idfs }: WordList, links: Int32Array): Float32Array {
  const weights = shared(Float32Array, space.inputs.length / space.dim);
  for (const [row, idf] of idfs.entries()) weights[row] = Math.max(0, idf - CONTENT_IDF / 2);
  for (const [entity, count] of links.entries()) {
    const row = space.rows[FIRST_ENTITY + entity];
    if (row) weights[row] = LINK_IDF / (1 + Math.sqrt(count / 3000));
  }
  return weights;
}

async function addDescriptions(
  database: Database,
  space: TrainedSpace,
  sums: ContextSums,
  list: WordList,
): Promise<void> {
  const { dim, inputs } = space;
  const wordRows = rowsOf(list.keys);
  const meaning = new Float32Array(dim);
  const add = (entity: number, keys: string, weight: number): void => {
    meaning.fill(0);
    for (const key of keys.split(' ')) {
      const row = wordRows.get(key);
      if (row) addScaled(meaning, rowOf(inputs, row, dim), sums.weights[row]);
    }
    addUnit(rowOf(sums.entities, entity, dim), meaning, weight);
  };
  const query = `SELECT entity, title, label, opening FROM entities JOIN descriptions USING (entity)
    WHERE links > 0 OR opening <> ''`;
  for await (const rows of database.rows(query)) {
    for (const [entity, title, label, opening] of rows) {
      add(Number(entity), opening, OPENING_WEIGHT);
      add(Number(entity), fold(`${label} ${title.slice(bareTitle(title).length)}`), LABEL_WEIGHT);
    }
  }
}

/** Codes go to the entities that texts are likeliest to name. Numbered events and lists seldom are. */
async function chooseVectors(
  database: Database,
  entities: Compressible,
  dim: number,
  most: number,
): Promise<void> {
  const query = `SELECT entity FROM entities JOIN descriptions USING (entity) WHERE links > 0 OR article
    ORDER BY (views / 4 + ${2 * VIEWS_PER_LINK} * links) * CASE WHEN regexp_matches(key, '^(\\d{4}|list of) ') THEN 0.1 ELSE 1 END DESC,
      entity LIMIT ${most}`;
  for await (const rows of database.rows(query)) {
    for (const [entity] of rows)
      entities.wanted[Number(entity)] = Number(!isZero(rowOf(entities.vectors, Number(entity), dim)));
  }
}

function compress(
  work: Work,
  words: Compressible,
  entities: Compressible,
  senses: Compressible,
): Promise<Codebooks> {
  const { dim, seed, threads: count } = work.settings;
  const random = seededRandom(seed);
  const ofEntities = sampleOf(entities, dim, 30_000, random);
  const mixed = [...ofEntities.slice(0, 14_000), ...sampleOf(words, dim, 8000, random)];
  return withThreads(count, async (threads) => {
    const [parts, topics] = await Promise.all([
      threads[0].learnParts(mixed, dim),
      threads[count - 1].learnTopics(ofEntities, dim),
    ]);
    for (const each of [words, entities, senses]) {
      await Promise.all(threads.map((thread, i) => thread.compressRows(each, { parts, topics }, i, count)));
    }
    return { parts, topics };
  });
}

function vocabularyOf(
  { keys, idfs }: WordList,
  words: Required<Compressible>,
  codebooks: Codebooks,
): Uint8Array {
  const quantiser = new Quantiser(codebooks.parts);
  const stems = new Map<string, number>();
  const records = keys.slice(1).map((key, i) => {
    const row = i + 1;
    const stem = stemmer(key);
    if (!stems.has(stem)) stems.set(stem, row);
    const codes = words.codes.subarray(row * quantiser.width, (row + 1) * quantiser.width);
    return { key, codes, idf: idfs[row], stem: stems.get(stem) ?? row, topic: words.topics[row] };
  });
  return encodeVocabulary(records, quantiser, codebooks.topics);
}
