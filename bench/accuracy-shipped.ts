import type { Engine } from '../src/linker/linker.ts';
import { MODEL_NAMES, type ModelName } from '../src/linker/types.ts';
import { ERROR_CLASSES } from '../src/scoring/error-classes.ts';
import { type Evaluation, evaluate } from '../src/scoring/evaluate.ts';
import { type FigureName, type Ratio, sum, total } from '../src/scoring/figures.ts';
import { errorClassesOf, type Report, ratiosOf, reportOf, type SystemReport } from '../src/scoring/report.ts';
import { decimal, range, signed } from '../src/scoring/report-table.ts';
import { interval, pairedTest } from '../src/scoring/significance.ts';
import type { Table } from './accuracy-page.ts';
import { END_TO_END_F1, type Published } from './accuracy-published.ts';
import type { GoldSet } from './accuracy-sets.ts';

export interface Scored {
  name: string;
  evaluation: Evaluation;
  report: Report;
}

export async function scoreSets(engine: Engine, sets: readonly GoldSet[], detect = false): Promise<Scored[]> {
  const scored: Scored[] = [];
  for (const { name, documents } of sets) {
    const evaluation = await evaluate(engine, documents, { models: MODEL_NAMES, detect });
    scored.push({ name, evaluation, report: reportOf(evaluation) });
  }
  return scored;
}

function systemOf({ report }: Scored, model: ModelName): SystemReport {
  return report.systems[MODEL_NAMES.indexOf(model)];
}

function figureOf(set: Scored, model: ModelName, figure: FigureName): string {
  return decimal(systemOf(set, model).figures[figure]);
}

export function accuracyTable(sets: readonly Scored[]): Table {
  const rows = sets.map((set) => [
    set.name,
    String(set.report.mentions - set.report.nil),
    figureOf(set, 'prior', 'recallBeforePruning'),
    figureOf(set, 'prior', 'recallAfterPruning'),
    ...MODEL_NAMES.toReversed().map((model) => figureOf(set, model, 'accuracy')),
    range(systemOf(set, 'combined').interval, decimal),
  ]);
  return [['Set', 'Links', 'Recall', 'After pruning', ...MODEL_NAMES.toReversed(), '95% interval'], ...rows];
}

export function confidenceTable(sets: readonly Scored[]): Table {
  const rows = sets.map((set) => {
    const { calibration } = systemOf(set, 'combined');
    return [
      set.name,
      ...MODEL_NAMES.toReversed().map((model) => decimal(systemOf(set, model).calibration?.error)),
      figureOf(set, 'combined', 'shownAccuracy'),
      String(calibration?.confidentLinks),
      decimal(calibration?.confidentPrecision),
    ];
  });
  const errors = MODEL_NAMES.toReversed().map((model) => `Error, ${model}`);
  return [['Set', ...errors, 'Shown accuracy', 'Links at 0.9 or more', 'Of them right'], ...rows];
}

export function errorTable(sets: readonly Scored[]): Table {
  const systems = sets.map((set) => systemOf(set, 'combined'));
  const rows = errorClassesOf({ ...sets[0].report, systems }).map((errorClass) => [
    ERROR_CLASSES[errorClass].name,
    ...systems.map(({ errors }) => String(errors[errorClass] ?? 0)),
  ]);
  return [['Error', ...sets.map(({ name }) => name)], ...rows];
}

/** Our models' figure above other systems', on the sets for which any of those has one. */
export function publishedTable(all: readonly Scored[], figure: FigureName, published: Published): Table {
  const sets = all.filter(({ name }) => Object.values(published).some((figures) => name in figures));
  return [
    ['System', ...sets.map(({ name }) => name)],
    ...MODEL_NAMES.map((model) => [`Referent, ${model}`, ...sets.map((set) => figureOf(set, model, figure))]),
    ...Object.entries(published).map(([system, figures]) => [
      system,
      ...sets.map(({ name }) => figures[name]?.toFixed(figure === 'accuracy' ? 3 : 2) ?? ''),
    ]),
  ];
}

/** `sets` were scored with mentions found. The peers' figures are for the last. */
export function endToEndTable(sets: readonly Scored[]): Table {
  const row = (name: string, model: ModelName, figure: FigureName): string[] => [
    name,
    ...sets.map((set) => figureOf(set, model, figure)),
  ];
  return [
    ['System', ...sets.map(({ name }) => name)],
    row('Referent, detection F1', 'combined', 'detectionF1'),
    ...MODEL_NAMES.map((model) => row(`Referent, ${model}`, model, 'linkF1')),
    ...Object.entries(END_TO_END_F1).map(([system, figure]) => [
      system,
      ...sets.map(({ name }) => (name === 'aida-testb' ? decimal(figure) : '')),
    ]),
  ];
}

const LENGTHS: [name: string, least: number, most: number][] = [
  ['1', 1, 1],
  ['2 to 3', 2, 3],
  ['4 to 10', 4, 10],
  ['11 to 30', 11, 30],
  ['Over 30', 31, Infinity],
  ['All', 1, Infinity],
];

/** The two models over all the sets' documents, by their number of mentions. */
export function sideBySideTable(sets: readonly Scored[]): Table {
  const lengths = sets.flatMap(({ evaluation }) =>
    evaluation.documents.map(({ judgements }) => judgements[0].length),
  );
  const [ncel, factorGraph] = (['ncel', 'factor-graph'] as const).map((model) =>
    sets.flatMap(({ evaluation }) => ratiosOf(evaluation, MODEL_NAMES.indexOf(model), 'accuracy')),
  );
  const withInterval = (ratios: Ratio[]): string =>
    `${decimal(total(ratios))} (${range(interval(ratios), decimal)})`;
  const rows = LENGTHS.map(([name, least, most]) => {
    const [first, second] = [ncel, factorGraph].map((ratios) =>
      ratios.filter((_, d) => lengths[d] >= least && lengths[d] <= most),
    );
    const test = pairedTest(first, second);
    const difference = `${signed(test.difference)} (${range(test.interval, signed)})`;
    return [
      name,
      String(first.length),
      String(sum(first)[1]),
      withInterval(first),
      withInterval(second),
      difference,
    ];
  });
  return [['Mentions a document', 'Documents', 'Links', 'NCEL', 'Factor graph', 'Difference'], ...rows];
}
