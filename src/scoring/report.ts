import { InputError } from '../input-error.ts';
import { counted } from '../text/wording.ts';
import { type Calibration, calibrationOf } from './calibration.ts';
import { ERROR_CLASSES, type ErrorClass } from './error-classes.ts';
import type { Evaluation } from './evaluate.ts';
import { FIGURES, FIGURES_BY_SPANS, type FigureName, type Ratio, type Spans, total } from './figures.ts';
import { LEFT_OUT, type LeftOut } from './labels.ts';
import { type Interval, interval, type PairedTest, pairedTest } from './significance.ts';
import { isUnresolved } from './targets.ts';

export interface SystemReport {
  name: string;
  /** Null where there was nothing to count. */
  figures: Partial<Record<FigureName, number | null>>;
  /** The main figure's 95% interval. */
  interval: Interval | null;
  calibration: Calibration | null;
  errors: Partial<Record<ErrorClass, number>>;
  /** Its answers that are Wikidata ids which the pack cannot resolve. They are right only beside the same id. */
  unresolvedAnswers: number;
  missingDocuments: number;
}

export interface Comparison extends PairedTest {
  first: string;
  second: string;
}

export interface Report {
  spans: Spans;
  /** The figure that intervals and comparisons are of. */
  mainFigure: FigureName;
  documents: number;
  /** Gold mentions that were scored, and those of them that are NIL. */
  mentions: number;
  nil: number;
  leftOut: Evaluation['leftOut'];
  systems: SystemReport[];
  /** Every pair of systems. */
  comparisons: Comparison[];
}

export function reportOf(evaluation: Evaluation): Report {
  const { spans, systems, documents, leftOut } = evaluation;
  const gold = documents.flatMap(({ judgements }) => judgements[0]).filter(({ gold }) => gold !== undefined);
  if (gold.length === 0) {
    throw new InputError(['There is no gold link to score.', ...describeLeftOut(leftOut)].join(' '));
  }
  const mainFigure = FIGURES_BY_SPANS[spans][0];
  const main = systems.map((_, system) => ratiosOf(evaluation, system, mainFigure));
  return {
    spans,
    mainFigure,
    documents: documents.length,
    mentions: gold.length,
    nil: gold.filter(({ gold }) => gold === null).length,
    leftOut,
    systems: systems.map((_, system) => systemReport(evaluation, system, main[system])),
    comparisons: systems.flatMap((first, a) =>
      systems.flatMap((second, b) => (a < b ? [{ first, second, ...pairedTest(main[a], main[b]) }] : [])),
    ),
  };
}

/** A figure's ratio in each document. */
export function ratiosOf({ documents }: Evaluation, system: number, figure: FigureName): Ratio[] {
  return documents.map(({ judgements }) => FIGURES[figure].count(judgements[system]));
}

function systemReport(evaluation: Evaluation, system: number, main: readonly Ratio[]): SystemReport {
  const name = evaluation.systems[system];
  const judgements = evaluation.documents.flatMap((document) => document.judgements[system]);
  // A file never tells what its system retrieved, and may not tell what it chose from.
  const untold: Partial<Record<FigureName, boolean>> = {
    recallBeforePruning: system >= evaluation.models,
    recallAfterPruning: !judgements.some(({ listed }) => listed),
  };
  const figures = FIGURES_BY_SPANS[evaluation.spans].map((figure) => [
    figure,
    untold[figure] ? null : total(ratiosOf(evaluation, system, figure)),
  ]);
  const errors = Object.keys(ERROR_CLASSES).map((errorClass) => [
    errorClass,
    judgements.filter(({ error }) => error === errorClass).length,
  ]);
  return {
    name,
    figures: Object.fromEntries(figures),
    interval: interval(main),
    calibration: calibrationOf(judgements),
    errors: Object.fromEntries(errors.filter(([, count]) => count)),
    unresolvedAnswers: judgements.filter(({ answer }) => isUnresolved(answer ?? null)).length,
    missingDocuments: evaluation.missingDocuments[name] ?? 0,
  };
}

function describeLeftOut(leftOut: Report['leftOut']): string[] {
  return Object.entries(leftOut).map(
    ([reason, count]) => `Left out: ${counted(count, 'mention')} ${LEFT_OUT[reason as LeftOut]}.`,
  );
}

/** What a reader must know of the mentions and documents that the figures do not simply count. */
export function caveatsOf({ leftOut, systems }: Report): string[] {
  const caveats = describeLeftOut(leftOut);
  for (const { name, missingDocuments, unresolvedAnswers } of systems) {
    if (missingDocuments) {
      caveats.push(`${name} lacks ${counted(missingDocuments, 'gold document')}, counted as unanswered.`);
    }
    if (unresolvedAnswers) {
      caveats.push(
        `${name} gives ${counted(unresolvedAnswers, 'Wikidata id')} that the pack cannot resolve.`,
      );
    }
  }
  return caveats;
}

/** The error classes that any system fell into, the largest first. */
export function errorClassesOf({ systems }: Report): ErrorClass[] {
  const size = (errorClass: ErrorClass): number =>
    systems.reduce((sum, { errors }) => sum + (errors[errorClass] ?? 0), 0);
  return (Object.keys(ERROR_CLASSES) as ErrorClass[]).filter(size).sort((a, b) => size(b) - size(a));
}
