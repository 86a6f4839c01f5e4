import type { Identity } from '../formats/identifiers.ts';
import { type Entity, type Linker, WIKIDATA, WIKIPEDIA } from '../linker/types.ts';
import { remember } from '../maps.ts';
import { normaliseTitle } from '../text/titles.ts';

/** What a label or an answer points to, after the pack's redirects. */
export interface Target extends Entity {
  /** No pack has the entity, so it stands as the file named it. */
  unknown?: boolean;
}

/** Null is NIL. */
export function sameTarget(a: Target | null, b: Target | null): boolean {
  if (!a || !b) return a === b;
  if (a.namespace === b.namespace && a.id === b.id) return true;
  if (!a.unknown && !b.unknown) return false;
  return a.title === b.title || (a.qid !== undefined && a.qid === b.qid);
}

/** A Wikidata id that came with no title, and that no pack knows. */
export function isUnresolved(target: Target | null): boolean {
  return target?.namespace === WIKIDATA;
}

export type Catalogue = Pick<Linker, 'resolve' | 'resolveQid' | 'describe'>;

/** Looks each name up once, however often the files repeat it. */
export class Targets {
  private readonly targets = new Map<string, Promise<Target>>();
  private readonly links = new Map<string, Promise<number>>();

  constructor(private readonly catalogue: Catalogue) {}

  /** Null for NIL, and undefined for a mention that is undecided. */
  async of(identity: Identity): Promise<Target | null | undefined> {
    const { title, qid, namespace, entityId } = identity;
    if (title === null) return null;
    if (!title && !qid && !entityId) return undefined;
    return remember(this.targets, `${namespace}\t${entityId}\t${title}\t${qid}`, () => this.find(identity));
  }

  /** Links to the entity in the pack's corpus. */
  linksTo({ namespace, id }: Target): Promise<number> {
    const count = async (): Promise<number> => (await this.catalogue.describe({ namespace, id }))?.links ?? 0;
    return remember(this.links, `${namespace}\t${id}`, count);
  }

  private async find({ title, qid, namespace, entityId }: Identity): Promise<Target> {
    const ref =
      namespace && entityId
        ? { namespace, id: entityId }
        : title && { namespace: WIKIPEDIA, id: normaliseTitle(title) };
    const entity =
      (ref && (await this.catalogue.resolve(ref))) || (qid && (await this.catalogue.resolveQid(qid)));
    if (entity) return { qid, ...entity };
    const named = ref || { namespace: WIKIDATA, id: String(qid) };
    return { ...named, title: (entityId && title) || named.id, qid, unknown: true };
  }
}
