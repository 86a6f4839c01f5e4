import { remember } from '../maps.ts';
import { type Document, isRejected } from './model.ts';

export interface Progress {
  /** Rejected mentions count in none of these. */
  mentions: number;
  decided: number;
  unsure: number;
}

export type Status = 'new' | 'started' | 'finished';

/** Documents are immutable, so a list of thousands counts only the one that changed. */
const counted = new WeakMap<Document, Progress>();

export function progressOf(document: Document): Progress {
  return remember(counted, document, () => count(document));
}

function count(document: Document): Progress {
  const progress = { mentions: 0, decided: 0, unsure: 0 };
  for (const mention of document.mentions) {
    if (isRejected(mention)) continue;
    progress.mentions++;
    if (mention.decision) progress.decided++;
    if (mention.decision?.verdict === 'unsure') progress.unsure++;
  }

  return progress;
}

export function statusOf(document: Document): Status {
  if (document.finished) return 'finished';
  return progressOf(document).decided > 0 ? 'started' : 'new';
}

export function projectProgress(documents: Iterable<Document>): {
  mentions: number;
  decided: number;
  finished: number;
} {
  const total = { mentions: 0, decided: 0, finished: 0 };
  for (const document of documents) {
    const { mentions, decided } = progressOf(document);
    total.mentions += mentions;
    total.decided += decided;
    if (document.finished) total.finished++;
  }
  return total;
}
