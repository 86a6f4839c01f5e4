import type { DocumentRecord } from '../../formats/document.ts';
import type { IdentifierStyle } from '../../formats/identifiers.ts';
import { type Resolver, resolveLinks } from '../../formats/resolve.ts';
import type { Entity } from '../../linker/types.ts';
import { remember } from '../../maps.ts';
import { engine } from '../engine/engine.ts';

/** Adds the titles and Wikidata ids that the packs know. Offline, a link that cannot be looked up stays as it is. */
export function resolveInPage(
  documents: readonly DocumentRecord[],
  style?: IdentifierStyle,
): Promise<DocumentRecord[]> {
  const asked = new Map<string, Promise<Entity | undefined>>();
  const once = (key: string, ask: () => Promise<Entity | undefined>): Promise<Entity | undefined> =>
    remember(asked, key, () => ask().catch(() => undefined));
  const resolver: Resolver = {
    resolve: (ref) => once(`title ${ref.id}`, () => engine.resolve(ref)),
    resolveQid: (qid) => once(qid, () => engine.resolveQid(qid)),
  };
  return Promise.all(documents.map((document) => resolveLinks(document, resolver, style)));
}
