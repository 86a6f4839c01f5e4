import { normaliseTitle } from '../text/titles.ts';
import type { MentionRecord } from './document.ts';

export const IDENTIFIER_STYLES = ['wikipedia', 'dbpedia', 'wikidata'] as const;
export type IdentifierStyle = (typeof IDENTIFIER_STYLES)[number];

/** The fields of a mention that say what it is linked to. */
export type Identity = Pick<MentionRecord, 'title' | 'qid' | 'namespace' | 'entityId'>;

export const IRI_PREFIXES = {
  Wikipedia: 'https://en.wikipedia.org/wiki/',
  DBpedia: 'http://dbpedia.org/resource/',
  Wikidata: 'http://www.wikidata.org/entity/',
};

const WIKIPEDIA_PATH = /^(?:https?:\/\/)?en\.(?:m\.)?wikipedia\.org\/wiki\/([^#]+?)(?:\?\w+=.*|#.*)?$/i;
const WIKIPEDIA_QUERY = /^(?:https?:\/\/)?en\.(?:m\.)?wikipedia\.org\/w\/index\.php\?(?:.*&)?title=([^&#]+)/i;
const DBPEDIA = /^(?:(?:https?:\/\/)?(?:www\.)?dbpedia\.org\/(?:resource|page)\/|dbr:|dbpedia:)(.+)$/i;
const WIKIDATA =
  /^(?:(?:https?:\/\/)?(?:www\.|m\.)?wikidata\.org\/(?:entity|wiki)\/|wd:|wikidata:)?(Q[1-9]\d*)$/i;
const OWN_ENTITY = /^urn:referent:entity:([^:]+):(.+)$/;
const NIL_WORD = /^(?:NIL|nil|<NIL>|--NME--)$/;
/** GERBIL's convention for an entity that is in no knowledge base. */
const NIL_PREFIX = 'http://aksw.org/notInWiki/';

/** Undoes percent-encoding, and leaves a percent sign that is no escape ("100%_Love") alone. */
export function percentDecode(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}

/** `encodeURIComponent`, which throws on half a surrogate pair, made safe for any text. */
export function percentEncode(text: string): string {
  return encodeURIComponent(text.replace(/\p{Cs}/gu, '\ufffd'));
}

/** A title as it stands in a URL: "King%27s_College" gives "King's College". */
export function titleFromPath(path: string): string {
  return normaliseTitle(percentDecode(path));
}

/** Reads an English Wikipedia, DBpedia or Wikidata URL, a Wikidata id, or an IRI that we wrote. */
export function parseIdentifier(identifier: string): Identity | undefined {
  const text = identifier.trim();
  const path = (WIKIPEDIA_PATH.exec(text) ?? DBPEDIA.exec(text))?.[1];
  if (path) return { title: titleFromPath(path) };
  const query = WIKIPEDIA_QUERY.exec(text)?.[1];
  if (query) return { title: titleFromPath(query.replaceAll('+', ' ')) };
  const qid = WIKIDATA.exec(text)?.[1];
  if (qid) return { qid: qid.toUpperCase() };
  const own = OWN_ENTITY.exec(text)?.slice(1).map(percentDecode);
  if (own) return { title: own[1], namespace: own[0], entityId: own[1] };
  return text.includes('/notInWiki/') ? { title: null } : undefined;
}

/** Where a field is meant for a link: as above, or else "NIL", or a title. Any other IRI gives undefined. */
export function parseLink(link: string): Identity | undefined {
  const text = link.trim();
  if (NIL_WORD.test(text)) return { title: null };
  return (
    parseIdentifier(text) ??
    (/^$|^\d+$|^\w+:\/\/|^urn:/.test(text) ? undefined : { title: titleFromPath(text) })
  );
}

export function wikipediaUrl(title: string): string {
  const path = title.replaceAll(' ', '_').replace(/[^\w;@$!*(),/~:.-]+/gu, percentEncode);
  return IRI_PREFIXES.Wikipedia + path;
}

/** DBpedia's names are IRIs: letters outside ASCII, and most punctuation, stay as they are. */
function dbpediaUrl(title: string): string {
  const path = title.replaceAll(' ', '_').replace(/["#%<>?[\\\]^`{|}\s\p{Cc}]/gu, percentEncode);
  return IRI_PREFIXES.DBpedia + path;
}

export function nilIri(name: string): string {
  return NIL_PREFIX + percentEncode(name.replaceAll(' ', '_'));
}

/** The entity's IRI in the style asked for, or else the nearest that is known. None for NIL or undecided. */
export function entityIri(identity: Identity, style: IdentifierStyle): string | undefined {
  const { title, qid, namespace, entityId } = identity;
  if (namespace && entityId) {
    return `urn:referent:entity:${percentEncode(namespace)}:${percentEncode(entityId)}`;
  }
  if (title === null) return undefined;
  if (qid && (style === 'wikidata' || !title)) return IRI_PREFIXES.Wikidata + qid;
  if (!title) return undefined;
  return style === 'dbpedia' ? dbpediaUrl(title) : wikipediaUrl(title);
}
