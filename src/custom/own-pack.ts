import type { InputFile } from '../formats/input-file.ts';
import type { Problem } from '../formats/problem.ts';
import { Source } from '../formats/source.ts';
import { inFile } from '../input-error.ts';
import { Gazetteer } from '../mentions/gazetteer.ts';
import { encodeOwnNames } from '../mentions/own-names.ts';
import type { Manifest } from '../pack/manifest.ts';
import type { Pack } from '../pack/pack.ts';
import type { EntityRecord } from '../pack/records.ts';
import { type PutFile, writePack } from '../pack/write.ts';
import { type OwnEntity, readEntities } from './entities.ts';
import { OwnKnowledge } from './knowledge.ts';
import { writtenNames } from './names.ts';
import { namespaceOf } from './namespace.ts';

/** Search finds the words of this many names in any order, and a typo anywhere in them. */
const CORE_ENTITIES = 20_000;
const PROGRESS_STEP = 1000;

export interface OwnPackOptions {
  /** Defaults to the file's name. */
  name?: string;
  /** Told of each row that did not come in as it stands. */
  report(problem: Problem): void;
  onProgress?(done: number, total: number): void;
}

/** Turns an entity file into a pack that stands alone: the word vectors and models are copied from `base`. */
export async function buildOwnPack(
  file: InputFile,
  base: Pack,
  put: PutFile,
  { name = file.name, report, onProgress }: OwnPackOptions,
): Promise<Manifest> {
  const namespace = namespaceOf(name);
  const gazetteer = base.core('gazetteer');
  const rows = await entitiesIn(file, report);
  const knowledge = new OwnKnowledge(rows, base.words, gazetteer && Gazetteer.of(gazetteer));
  const { entities, views } = knowledge;
  function* records(): Generator<EntityRecord> {
    for (let index = 0; index < entities.length; index++) {
      if (index % PROGRESS_STEP === 0) onProgress?.(index, entities.length);
      yield knowledge.record(index);
    }
    onProgress?.(entities.length, entities.length);
  }
  const popular = [...views.keys()].sort((a, b) => views[b] - views[a]).slice(0, CORE_ENTITIES);
  const weights = Object.keys(base.manifest.weights).map((model) => [model, base.weights(model)]);
  const core = {
    words: base.core('words') as Uint8Array,
    gazetteer,
    names: encodeOwnNames(entities.flatMap((entity) => writtenNames(entity).map(([written]) => written))),
  };
  return writePack(
    {
      namespace,
      credit: `Entities from ${file.name}. Word vectors and models: ${base.manifest.credit}`,
      entities: records(),
      names: knowledge.names(),
      popular: { keys: new Set(), entities: new Set(popular) },
      core,
      weights: Object.fromEntries(weights),
    },
    put,
  );
}

async function entitiesIn(file: InputFile, report: OwnPackOptions['report']): Promise<OwnEntity[]> {
  const source = new Source(file, report);
  try {
    return await readEntities(source);
  } catch (error) {
    throw inFile(file.path, error);
  } finally {
    await source.close();
  }
}
