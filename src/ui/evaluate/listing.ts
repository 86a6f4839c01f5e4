import type { Evaluation, JudgedDocument } from '../../scoring/evaluate.ts';
import type { Judgement } from '../../scoring/judge.ts';
import { spanKey } from '../../text/span.ts';
import type { Listing } from './evaluation.ts';

export interface Listed {
  document: JudgedDocument;
  judgement: Judgement;
}

/** A system's wrong answers, narrowed as the listing says. */
export function listed({ documents, spans }: Evaluation, { system, error, rightIn }: Listing): Listed[] {
  // As the main figure counts, so that two systems' lists differ in length by their gap in it.
  const scores = ({ rank, right, gold }: Judgement): boolean =>
    spans === 'given' ? rank === 1 : right && !!gold;
  return documents.flatMap((document) => {
    const solved = rightIn !== undefined && new Set(document.judgements[rightIn].filter(scores).map(spanKey));
    return document.judgements[system]
      .filter((judgement) =>
        solved ? !scores(judgement) && solved.has(spanKey(judgement)) : judgement.error === error,
      )
      .map((judgement) => ({ document, judgement }));
  });
}
