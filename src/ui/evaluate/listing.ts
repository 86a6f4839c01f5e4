import type { Evaluation, JudgedDocument } from '../../scoring/evaluate.ts';
import type { Judgement } from '../../scoring/judge.ts';
import { spanKey } from '../../text/span.ts';
import type { Listing } from './evaluation.ts';

export interface Listed {
  document: JudgedDocument;
  judgement: Judgement;
}

/** A system's wrong answers, narrowed as the listing says. */
export function listed({ documents }: Evaluation, { system, error, rightIn }: Listing): Listed[] {
  return documents.flatMap((document) => {
    const rival = rightIn === undefined ? undefined : document.judgements[rightIn];
    const solved = rival && new Set(rival.filter(({ right }) => right).map(spanKey));
    return document.judgements[system]
      .filter((judgement) => !judgement.right && (!error || judgement.error === error))
      .filter((judgement) => solved?.has(spanKey(judgement)) ?? true)
      .map((judgement) => ({ document, judgement }));
  });
}
