import type { Entity } from '../linker/types.ts';
import { changedIds, tally } from '../maps.ts';
import { fold } from '../text/fold.ts';
import { answerOf, type Document, entityKey, type Mention, surfaceOf } from './model.ts';

export interface Remembered {
  /** Null is NIL. */
  entity: Entity | null;
  count: number;
  /** It was chosen in the document that is asked about. */
  isHere?: boolean;
}

interface Meaning extends Remembered {
  /** The count, by document id. */
  documents: Map<string, number>;
}

/** What each name has been decided to mean in a project. */
export class NameMemory {
  private readonly documents = new Map<string, Document>();
  private followed?: ReadonlyMap<string, Document>;
  /** By folded name, then by entity key. */
  private readonly names = new Map<string, Map<string, Meaning>>();

  /** Catches up with the project, reading only the documents that changed. */
  follow(documents: ReadonlyMap<string, Document>): this {
    if (documents === this.followed) return this;
    for (const id of changedIds(this.documents, documents)) this.learn(id, documents.get(id));
    this.followed = documents;
    return this;
  }

  /** Takes in one document as it is now, or forgets it. */
  learn(id: string, now: Document | undefined): void {
    const old = this.documents.get(id);
    const [gone, added] = differences(old, now);
    if (old) this.count(old, gone, -1);
    if (now) this.count(now, added, 1);
    if (now) this.documents.set(id, now);
    else this.documents.delete(id);
    this.followed = undefined;
  }

  /** The most often chosen first. */
  recall(surface: string, documentId = ''): Remembered[] {
    return Array.from(this.names.get(fold(surface))?.values() ?? [], ({ entity, count, documents }) => ({
      entity,
      count,
      isHere: !!documents.get(documentId),
    })).sort((a, b) => b.count - a.count);
  }

  private count(document: Document, mentions: readonly Mention[], step: number): void {
    for (const mention of mentions) {
      const entity = answerOf(mention);
      // Nobody looked at a link that was accepted in bulk.
      if (entity === undefined || mention.decision?.how === 'bulk') continue;
      const name = fold(surfaceOf(document, mention));
      const key = entity ? entityKey(entity) : '';
      const meanings = this.names.get(name) ?? new Map<string, Meaning>();
      const { count, documents } = meanings.get(key) ?? { count: 0, documents: new Map<string, number>() };
      tally(documents, document.id, step);
      if (count + step > 0) meanings.set(key, { entity, count: count + step, documents });
      else meanings.delete(key);
      this.names.set(name, meanings);
    }
  }
}

/** The mentions of each version that the other lacks, or at least those. */
function differences(old?: Document, now?: Document): [readonly Mention[], readonly Mention[]] {
  if (!old || !now || old.mentions.length !== now.mentions.length)
    return [old?.mentions ?? [], now?.mentions ?? []];
  const differs = (_: Mention, i: number): boolean =>
    old.mentions[i].decision !== now.mentions[i].decision ||
    (old.text === now.text ? old.mentions[i] !== now.mentions[i] : old.mentions[i].decision !== undefined);
  return [old.mentions.filter(differs), now.mentions.filter(differs)];
}
