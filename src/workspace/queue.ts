import type { Place } from './decide.ts';
import { type Document, type Mention, type Suggestions, suggestionFor } from './model.ts';

/** Every undecided mention, those on which the models disagree, or those marked unsure. */
export type QueueKind = 'confidence' | 'disagreement' | 'unsure';

export interface Queued extends Place {
  probability: number;
}

export function awaitsReview({ decision }: Mention, kind: QueueKind): boolean {
  return kind === 'unsure' ? decision?.verdict === 'unsure' : !decision;
}

/** A document's share of a review queue. */
export function queuedIn(
  document: Document,
  suggestions: Suggestions | undefined,
  kind: QueueKind,
): Queued[] {
  return document.mentions.flatMap((mention) => {
    if (!awaitsReview(mention, kind)) return [];
    if (kind === 'unsure') return { document, mention, probability: 0 };
    const suggestion = suggestionFor(document, mention, suggestions);
    if (!suggestion || (kind === 'disagreement' && !suggestion.contested)) return [];
    return { document, mention, probability: suggestion.probability };
  });
}

/** The least confident first. */
export function inReviewOrder(shares: readonly Queued[][]): Queued[] {
  // A bucket for each thousandth sorts a whole project's mentions within a frame.
  const buckets = Array.from({ length: 1001 }, (): Queued[] => []);
  for (const share of shares)
    for (const queued of share) buckets[Math.round(queued.probability * 1000)].push(queued);
  return ([] as Queued[]).concat(...buckets);
}
