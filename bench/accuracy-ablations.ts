import { courseOf } from '../builder/training/course.ts';
import { labelledFolds, labelledOf } from '../builder/training/examples.ts';
import { fitFactorGraph, fitNcel } from '../builder/training/fit.ts';
import { type Lesson, lessonOf } from '../builder/training/lessons.ts';
import { say } from '../cli/progress.ts';
import type { Batch } from '../src/candidates/batch.ts';
import type { Engine } from '../src/linker/linker.ts';
import { type FactorGraph, factorGraphScores } from '../src/models/factor-graph/factor-graph.ts';
import { State } from '../src/models/factor-graph/state.ts';
import { isShort, planFeatures, TEMPLATES } from '../src/models/factor-graph/templates.ts';
import { type Labelled, NIL } from '../src/models/learning/labelled.ts';
import { type Ncel, ncelScores } from '../src/models/ncel/ncel.ts';
import { NCEL_SETTINGS } from '../src/models/ncel/settings.ts';
import { seededRandom } from '../src/random.ts';
import { decimal } from '../src/scoring/report-table.ts';
import { Targets } from '../src/scoring/targets.ts';
import { bestSlot } from '../src/vectors/softmax.ts';
import { decodeWeights } from '../src/weights/weights.ts';
import type { Table } from './accuracy-page.ts';
import { TEMPLATE_COMBINATIONS, TEMPLATE_NAMES } from './accuracy-published.ts';
import type { GoldSet } from './accuracy-sets.ts';

/** Mentions taken from each training file. */
const SUBSET = 30_000;

/** Every variant learns from the same lessons and is scored on the same candidates: the shipped pruner's. */
export interface Bench {
  taught: Labelled[];
  dev: (Labelled & { name: string })[];
}

export async function benchOf(
  engine: Engine,
  heldOut: GoldSet,
  train: GoldSet[],
  sets: GoldSet[],
): Promise<Bench> {
  const corpora = [heldOut, ...train].map(({ documents }, i) => ({ documents, counted: i > 0 }));
  const folds = await courseOf(engine, corpora, { limit: SUBSET }, seededRandom(1));
  const targets = new Targets(engine);
  const dev: Bench['dev'] = [];
  for (const { name, documents } of sets) {
    const lessons: Lesson[] = [];
    for (const document of documents) lessons.push(await lessonOf(document, targets));
    dev.push({ name, ...(await labelledOf(engine, lessons)) });
  }
  return { taught: await labelledFolds(engine, folds, 'taught'), dev };
}

type Chooser = (batch: Batch) => Promise<Int32Array>;

function byScores(scoresOf: (batch: Batch) => Promise<Float32Array>): Chooser {
  return async (batch) => {
    const scores = await scoresOf(batch);
    return batch.counts.map((count, m) => bestSlot(scores, m * batch.slots, count));
  };
}

/** The accuracy on each dev set, and their mean. */
async function accuracies({ dev }: Bench, choose: Chooser): Promise<string[]> {
  const figures: number[] = [];
  for (const { batch, labels, weights } of dev) {
    const chosen = await choose(batch);
    const linked = [...labels.keys()].filter((m) => weights[m] > 0 && labels[m] !== NIL);
    figures.push(linked.filter((m) => chosen[m] === labels[m]).length / linked.length);
  }
  return [...figures, figures.reduce((sum, figure) => sum + figure) / figures.length].map(decimal);
}

function header(first: string, { dev }: Bench): string[] {
  return [first, ...dev.map(({ name }) => name), 'Mean'];
}

export async function ncelAblations(bench: Bench): Promise<{ table: Table; models: Record<string, Ncel> }> {
  const table = [header('`--ncel`', bench)];
  const models: Record<string, Ncel> = {};
  for (const [name, settings] of Object.entries(NCEL_SETTINGS)) {
    say(`Training NCEL: ${name}`);
    const model = await fitNcel(settings, bench.taught, { random: seededRandom(1) });
    const choose = byScores((batch) => ncelScores(model, batch));
    table.push([name, ...(await accuracies(bench, choose))]);
    models[name] = model;
  }
  return { table, models };
}

/** The paper's search. Its random start matters here: ours would leave a tie to the pruner's order. */
function byAlgorithm1(model: FactorGraph): Chooser {
  return async (batch) => {
    const [plan, random] = [planFeatures(model.features), seededRandom(1)];
    const chosen = new Int32Array(batch.mentions);
    for (let d = 0; d + 1 < batch.documentStarts.length; d++) {
      const state = new State(model.settings, plan, batch, d, random);
      state.climb(model.matrices[isShort(batch, d) ? 'short' : 'long'].values);
      chosen.set(state.assigned, state.from);
    }
    return chosen;
  };
}

export async function templateTable(bench: Bench): Promise<Table> {
  const table = [[...header('Templates', bench), 'The paper, aida-testa']];
  const add = async (name: string, templates: string[], published = ''): Promise<void> => {
    say(`Training the factor graph: ${name}`);
    const model = fitFactorGraph(templates, bench.taught, { random: seededRandom(1) });
    table.push([name, ...(await accuracies(bench, byAlgorithm1(model))), published]);
  };
  for (const [names, figure] of TEMPLATE_COMBINATIONS) {
    const templates = names.map((name) => TEMPLATE_NAMES[name]);
    await add(names.join(' + '), templates, decimal(figure));
  }
  const named = TEMPLATES.filter((template) => template !== 'otherFeatures');
  await add('All but `otherFeatures`', named);
  await add('All', TEMPLATES);
  return table;
}

/** The shipped factor graph under the search that links, and under the paper's Algorithm 1. */
export async function searchTable(engine: Engine, bench: Bench): Promise<Table> {
  const model: FactorGraph = decodeWeights(engine.packs[0].weights('factor-graph') as Uint8Array);
  const shipped = byScores((batch) => factorGraphScores(model, batch));
  return [
    header('Search', bench),
    ['Shipped', ...(await accuracies(bench, shipped))],
    ['Algorithm 1', ...(await accuracies(bench, byAlgorithm1(model)))],
  ];
}
