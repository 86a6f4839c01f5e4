import { tally } from '../maps.ts';
import { type Span, spanKey } from '../text/span.ts';
import { type Ratio, total } from './figures.ts';

/** A span that one annotator marked. `link` is any key for their answer, NIL included; none if they gave none. */
export interface Mark extends Span {
  link?: string;
}

export interface Agreement {
  documents: number;
  /** On exact spans. It is the same whichever annotator is taken as gold. */
  spanF1: number | null;
  /** Spans that both marked and both answered. */
  sharedLinks: number;
  /** The share of those with the same answer. */
  linkAgreement: number | null;
  /** Cohen's kappa on those. Null where chance alone would have them agree on all. */
  linkKappa: number | null;
}

/** How far two annotators agree, given the marks of each on the documents that both worked on. */
export function agreementOf(documents: readonly (readonly [Mark[], Mark[]])[]): Agreement {
  const spans: Ratio[] = [];
  const answers: [string, string][] = [];
  for (const [first, second] of documents) {
    const [ofFirst, ofSecond] = [first, second].map(
      (marks) => new Map(marks.map((mark) => [spanKey(mark), mark.link])),
    );
    const shared = [...ofFirst.keys()].filter((key) => ofSecond.has(key));
    spans.push([2 * shared.length, ofFirst.size + ofSecond.size]);
    for (const key of shared) {
      const [a, b] = [ofFirst.get(key), ofSecond.get(key)];
      if (a !== undefined && b !== undefined) answers.push([a, b]);
    }
  }
  const observed = total(answers.map(([a, b]) => [Number(a === b), 1]));
  const chance = chanceAgreement(answers);
  return {
    documents: documents.length,
    spanF1: total(spans),
    sharedLinks: answers.length,
    linkAgreement: observed,
    linkKappa: observed === null || chance === 1 ? null : (observed - chance) / (1 - chance),
  };
}

function chanceAgreement(answers: readonly [string, string][]): number {
  const uses = new Map<string, number>();
  for (const [, b] of answers) tally(uses, b);
  return answers.reduce((sum, [a]) => sum + (uses.get(a) ?? 0), 0) / answers.length ** 2;
}
