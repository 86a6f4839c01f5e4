import type { ReactElement } from 'react';
import { percentEncode, wikipediaUrl } from '../../formats/identifiers.ts';
import { type Entity, OWN, WIKIDATA, WIKIPEDIA } from '../../linker/types.ts';

/** Few entities come with a Wikidata id, but Wikidata finds an item by its article too. */
function wikidataPage({ qid, title }: Entity): string {
  const page = qid ? percentEncode(qid) : `Special:ItemByTitle/enwiki/${percentEncode(title)}`;
  return `https://www.wikidata.org/wiki/${page}`;
}

/** Where an entity from outside Wikipedia comes from. */
export function sourceOf({ namespace }: Entity): string | undefined {
  if (namespace === WIKIPEDIA || namespace === WIKIDATA) return undefined;
  return namespace === OWN ? 'Your own' : namespace;
}

export function EntityLinks({ entity }: { entity: Entity }): ReactElement {
  const isArticle = entity.namespace === WIKIPEDIA;
  const source = sourceOf(entity);
  const link = (site: string, href: string): ReactElement => (
    <a href={href} target="_blank" rel="noreferrer" aria-label={`${entity.title} on ${site}`}>
      {site}
    </a>
  );
  return (
    <>
      {source && <span className="badge">{source}</span>}
      {isArticle && link('Wikipedia', wikipediaUrl(entity.title))}
      {(isArticle || entity.qid) && link('Wikidata', wikidataPage(entity))}
    </>
  );
}
