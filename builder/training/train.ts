import { createHash } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { OPTION_FEATURES } from '../../src/candidates/option-features.ts';
import { createLinker } from '../../src/linker/create-linker.ts';
import type { Engine } from '../../src/linker/linker.ts';
import { MODEL_NAMES, type ModelName } from '../../src/linker/types.ts';
import type { Labelled } from '../../src/models/learning/labelled.ts';
import { calibrationName, loadModels } from '../../src/models/models.ts';
import { NCEL_SETTINGS, type NcelVariant } from '../../src/models/ncel/settings.ts';
import type { PackSource } from '../../src/pack/source.ts';
import { seededRandom } from '../../src/random.ts';
import { encodeWeights, type Weights } from '../../src/weights/weights.ts';
import type { Work } from '../work.ts';
import { type Corpus, type CourseSettings, courseOf, type Fold } from './course.ts';
import { trainDetector } from './detector.ts';
import { labelledFolds, prunerExamples } from './examples.ts';
import { type Fitting, fitCalibration, fitCombined, fitFactorGraph, fitNcel, fitRanker } from './fit.ts';
import { reweighted } from './reweighted.ts';

export const PARTS = ['models', 'detector'] as const;

export interface TrainSettings extends CourseSettings {
  parts: readonly (typeof PARTS)[number][];
  /** Start from nothing, even where the pack has weights. */
  fresh?: boolean;
  ncel: NcelVariant;
  templates: string[];
  epochs: number;
  seed: number;
}

/** Gives the new weights files by name. The first of `sources` is the pack that they are for. */
export async function train(
  sources: readonly PackSource[],
  corpora: readonly Corpus[],
  work: Work<TrainSettings>,
): Promise<Map<string, Uint8Array>> {
  // A fresh run must work on a pack whose weights no longer load.
  const first = await reweighted(sources[0], new Map(), work.settings.fresh ? 'dropped' : 'kept');
  const engine = await createLinker([first, ...sources.slice(1)], { backend: 'wasm' });
  const training = new Training(sources, corpora, work, engine);
  if (work.settings.parts.includes('models')) await training.models();
  if (work.settings.parts.includes('detector')) await training.detector();
  return training.weights;
}

/** Makes a value the first time that it is asked for, so that a resumed run prepares only what it needs. */
function lazily<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => (made ??= make());
}

class Training {
  readonly weights = new Map<string, Uint8Array>();
  /** Changes with anything that the result depends on. */
  private readonly signature: string;
  private readonly folds = lazily<Fold[]>(() => {
    const { settings } = this.work;
    return courseOf(this.engine, this.corpora, settings, seededRandom(settings.seed));
  });
  private readonly pruning = lazily(async () => {
    const [first, ...others] = this.sources;
    return createLinker([await reweighted(first, this.weights, 'dropped'), ...others], { backend: 'wasm' });
  });
  private readonly taught = lazily(() => this.labelled('taught'));
  private readonly heldBack = lazily(async () => {
    const held = await this.labelled('heldBack');
    return held.length > 0 ? held : this.taught();
  });

  constructor(
    private readonly sources: readonly PackSource[],
    private readonly corpora: readonly Corpus[],
    private readonly work: Work<TrainSettings>,
    private readonly engine: Engine,
  ) {
    const hash = createHash('sha256').update(
      JSON.stringify([work.settings, engine.packs.map((p) => p.manifest)]),
    );
    for (const { documents, counted } of corpora) {
      for (const document of documents) hash.update(JSON.stringify([counted, document]));
    }
    this.signature = hash.digest('hex');
  }

  async models(): Promise<void> {
    const { ncel, templates, epochs } = this.work.settings;
    await this.learn(
      'pruner',
      () => this.prunerExamples(),
      (examples, fitting) => fitRanker('pruner', OPTION_FEATURES, examples, fitting),
    );
    await this.learn('ncel', this.taught, (data, fitting) =>
      fitNcel(NCEL_SETTINGS[ncel], data, fitting, epochs),
    );
    await this.learn('factor-graph', this.taught, async (data, fitting) =>
      fitFactorGraph(templates, data, fitting),
    );
    await this.learn('combined', this.heldBack, async (data, fitting) =>
      fitCombined(data, await this.scores('ncel', data), await this.scores('factor-graph', data), fitting),
    );
    for (const model of MODEL_NAMES) {
      await this.learn(calibrationName(model), this.heldBack, async (data, fitting) =>
        fitCalibration(data, await this.scores(model, data), fitting),
      );
    }
  }

  /** It cannot go on from earlier weights, so a run that does leaves a trained detector as it is. */
  async detector(): Promise<void> {
    const { fresh, parts, seed } = this.work.settings;
    const [pack] = this.engine.packs;
    if (!fresh && parts.length > 1 && pack.weights('detector')) return;
    const corpora = this.corpora.map(({ documents }) => documents);
    await this.stage('detector', async () => trainDetector(pack, corpora, seed));
  }

  private async stage(name: string, make: () => Promise<Uint8Array>): Promise<void> {
    const path = this.work.path(`${name}.bin`);
    await this.work.stage(name, this.signature, async () => writeFile(path, await make()));
    this.weights.set(name, new Uint8Array(await readFile(path)));
  }

  private learn<Data>(
    name: string,
    data: () => Promise<Data>,
    fit: (data: Data, fitting: Fitting) => Promise<Weights<unknown>>,
  ): Promise<void> {
    const { seed, fresh } = this.work.settings;
    const start = fresh ? undefined : this.engine.packs[0].weights(name);
    return this.stage(name, async () => {
      const ready = await data();
      const onPassedOver = (): void =>
        this.work.reporter.say(
          `${name}: starts from nothing, since the pack's weights are of another setting`,
        );
      const fitting = { random: seededRandom(seed), start, onPassedOver };
      return encodeWeights(await this.showing(name, (onProgress) => fit(ready, { ...fitting, onProgress })));
    });
  }

  private showing<T>(label: string, run: (onProgress: (share: number) => void) => Promise<T>): Promise<T> {
    const progress = this.work.reporter.progress(label, 1000);
    return run((share) => progress.update(1000 * share)).finally(progress.stop);
  }

  private prunerExamples(): ReturnType<typeof prunerExamples> {
    return this.showing('retrieving', async (report) =>
      prunerExamples(this.engine, await this.folds(), report),
    );
  }

  private labelled(part: 'taught' | 'heldBack'): Promise<Labelled[]> {
    return this.showing('preparing', async (report) =>
      labelledFolds(await this.pruning(), await this.folds(), part, report),
    );
  }

  private async scores(model: ModelName, data: readonly Labelled[]): Promise<Float32Array[]> {
    const models = loadModels((name) => this.weights.get(name));
    const scores: Float32Array[] = [];
    for (const { batch } of data) scores.push((await models.score(batch, [model]))[model] as Float32Array);
    return scores;
  }
}
