import type { Entity } from '../linker/types.ts';
import { remember } from '../maps.ts';
import { fold } from '../text/fold.ts';
import type { Place } from './decide.ts';
import { answerOf, type Document, entityKey, isRejected, surfaceOf } from './model.ts';

export type Grouping = 'name' | 'entity';

export interface Entry {
  key: string;
  heading: string;
  places: Place[];
  /** What its mentions were decided to be (null is NIL), by entity key. More than one is a conflict. */
  answers: Map<string, Entity | null>;
}

/** A project's mentions, by name or by the entity that they were linked to. */
export class Concordance {
  private readonly grouping: Grouping;
  private readonly byKey = new Map<string, Entry>();

  constructor(grouping: Grouping) {
    this.grouping = grouping;
  }

  add(document: Document): void {
    const isByName = this.grouping === 'name';
    for (const mention of document.mentions) {
      const answer = answerOf(mention);
      if (isRejected(mention) || (!isByName && answer === undefined)) continue;
      const surface = surfaceOf(document, mention);
      const answerKey = answer ? entityKey(answer) : '';
      const key = isByName ? fold(surface) || surface : answerKey;
      const heading = isByName ? surface : (answer?.title ?? 'NIL');
      const entry = remember(this.byKey, key, () => ({ key, heading, places: [], answers: new Map() }));
      entry.places.push({ document, mention });
      if (answer !== undefined) entry.answers.set(answerKey, answer);
    }
  }

  /** The commonest first. */
  entries(): Entry[] {
    return [...this.byKey.values()].sort((a, b) => b.places.length - a.places.length);
  }
}
