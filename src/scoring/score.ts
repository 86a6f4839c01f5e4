import type { DocumentRecord } from '../formats/document.ts';
import type { Engine } from '../linker/linker.ts';
import { type EvaluateOptions, type Evaluation, evaluate } from './evaluate.ts';
import { type Report, reportOf } from './report.ts';
import { type Stamp, stampOf } from './stamp.ts';

export interface Scored {
  evaluation: Evaluation;
  report: Report;
  stamp: Stamp;
}

/** All that the page shows of one gold set. */
export async function score(
  engine: Engine,
  gold: Iterable<DocumentRecord>,
  options: EvaluateOptions,
): Promise<Scored> {
  const evaluation = await evaluate(engine, gold, options);
  return { evaluation, report: reportOf(evaluation), stamp: await stampOf(engine) };
}
