import { readFileSync, statSync, writeFileSync } from 'node:fs';
import type { DocumentRecord } from '../src/formats/document.ts';
import { InputError } from '../src/input-error.ts';
import { WIKIPEDIA } from '../src/linker/types.ts';
import type { Manifest } from '../src/pack/manifest.ts';
import type { NameRecord } from '../src/pack/records.ts';
import { Vocabulary } from '../src/pack/vocabulary.ts';
import { type PutFile, writePack } from '../src/pack/write.ts';
import { loadCatalogue } from './catalogue.ts';
import { parseDumps } from './corpus/parse.ts';
import { loadCorpus } from './corpus/tables.ts';
import { Database } from './database.ts';
import { describeEntities } from './entities/descriptions.ts';
import { gatherEntities } from './entities/entities.ts';
import { flagEntities } from './entities/kinds.ts';
import { entityRecords } from './entity-records.ts';
import { buildGazetteer } from './gazetteer/gazetteer.ts';
import { rankEntities } from './graph/signatures.ts';
import { writeHeldOut } from './held-out.ts';
import { loadAnnotatedNames } from './names/annotated-names.ts';
import { rankedNames } from './names/name-records.ts';
import { gatherNames } from './names/names.ts';
import { choosePopular } from './popular.ts';
import { placeEntities } from './vectors/place-entities.ts';
import { tokenise } from './vectors/token-files.ts';
import { trainVectors } from './vectors/train-vectors.ts';
import type { Work } from './work.ts';

/** Dump → counts → graph → vectors → names. Each stage is skipped if an earlier run finished it. */
export async function runStages(work: Work, annotated: () => AsyncIterable<DocumentRecord>): Promise<void> {
  const { dumps, catalogue, names, heldOut, seed, threads, entities, dim, epochs, vectors } = work.settings;
  const stage = (
    name: string,
    inputs: unknown[],
    run: (database: Database) => Promise<void>,
  ): Promise<void> => work.stage(name, inputs, () => Database.use(work, run));

  await stage('Pages', [dumps.map(stamp), heldOut, seed, threads], async (database) => {
    await parseDumps(work);
    await loadCorpus(database);
  });
  await stage('Entities', [catalogue && stamp(catalogue), names.map(stamp), entities], async (database) => {
    await loadCatalogue(database, catalogue);
    await loadAnnotatedNames(database, annotated());
    await gatherEntities(database, entities);
    if ((await database.number('SELECT count(*) FROM entities')) > 0) return describeEntities(database);
    throw new InputError('The dump has no articles and no links, so there is nothing to build.');
  });
  await stage('Graph', [], (database) => rankEntities(work, database));
  await stage('Tokens', [], (database) => tokenise(work, database));
  await stage('Vectors', [dim, epochs], (database) => trainVectors(work, database));
  await stage('Codes', [vectors], (database) => placeEntities(work, database));
  await stage('Names', [], async (database) => {
    await flagEntities(database);
    await gatherNames(database);
    await writeHeldOut(work, database);
  });
  await work.stage('Gazetteer', [], async () => {
    writeFileSync(work.path('gazetteer.bin'), await buildGazetteer(work.folder));
  });
}

/** Tells whether a file has changed. Standard input is new every time. */
function stamp(path: string): string {
  if (path === '-') return `- ${Date.now()}`;
  const { size, mtimeMs } = statSync(path);
  return `${path} ${size} ${mtimeMs}`;
}

/** Writes the pack from what the stages left. */
export function assemble(work: Work, put: PutFile): Promise<Manifest> {
  const [words, gazetteer] = ['words.bin', 'gazetteer.bin'].map((name) => readFileSync(work.path(name)));
  return Database.use(work, async (database) => {
    async function* names(): AsyncGenerator<NameRecord> {
      for await (const chunk of rankedNames(work, database))
        for (const name of chunk) if (!name.implied) yield name;
    }
    const contents = {
      namespace: WIKIPEDIA,
      credit: work.settings.credit,
      popular: await choosePopular(work, database),
      entities: entityRecords(work, database, new Vocabulary(words)),
      names: names(),
      core: { words, gazetteer },
    };
    return writePack(contents, put);
  });
}
