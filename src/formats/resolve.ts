import { type Linker, WIKIPEDIA } from '../linker/types.ts';
import type { DocumentRecord, MentionRecord } from './document.ts';
import type { IdentifierStyle } from './identifiers.ts';

export type Resolver = Pick<Linker, 'resolve' | 'resolveQid'>;

/**
 * Gives a title to each link that has only a Wikidata id and, for the Wikidata style, an id to each title.
 * What the pack does not know stays as it is.
 */
export async function resolveLinks(
  document: DocumentRecord,
  resolver: Resolver,
  style?: IdentifierStyle,
): Promise<DocumentRecord> {
  const lacksName = ({ title, qid, namespace }: MentionRecord): boolean =>
    qid ? title === undefined : style === 'wikidata' && !!title && !namespace;
  const resolved = async (mention: MentionRecord): Promise<MentionRecord> => {
    if (!lacksName(mention)) return mention;
    const { title, qid } = mention;
    if (qid) {
      const entity = await resolver.resolveQid(qid);
      return entity?.namespace === WIKIPEDIA ? { ...mention, title: entity.title } : mention;
    }
    const entity = await resolver.resolve({ namespace: WIKIPEDIA, id: title ?? '' });
    return entity?.qid ? { ...mention, qid: entity.qid } : mention;
  };
  return document.mentions?.some(lacksName)
    ? { ...document, mentions: await Promise.all(document.mentions.map(resolved)) }
    : document;
}
