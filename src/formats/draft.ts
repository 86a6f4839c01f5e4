import { quoted } from '../text/wording.ts';
import type { DocumentRecord, MentionRecord } from './document.ts';
import { type Identity, parseLink } from './identifiers.ts';
import type { Source } from './source.ts';
import type { OffsetUnit, Unit } from './units.ts';

/** A mention as its file gives it, before its offsets are checked and converted. */
export interface DraftMention extends Omit<MentionRecord, 'start' | 'end'> {
  start: unknown;
  end: unknown;
  /** The words that the file says are there. */
  quote?: string;
  line?: number;
}

/** What a reader yields. `settle` makes a document of it. */
export interface Draft extends Omit<DocumentRecord, 'id' | 'mentions'> {
  /** Without one, the document is named by its file and its number there. */
  id?: string;
  line?: number;
  mentions?: DraftMention[];
  /** What the offsets count unless the quotes say otherwise: code points if absent. */
  unit?: Unit | 'unknown';
}

export interface ReadSettings {
  /** The column or JSON field that holds the text, where it has none of the usual names. */
  textField?: string;
  idField?: string;
  /** What the offsets count, where a file leaves that open. */
  offsets?: OffsetUnit;
}

export interface ReadContext extends ReadSettings {
  /** Opens the first of these files that is there. Paths start from the folder of the file being read. */
  neighbour(...paths: string[]): Source | undefined;
}

export type Reader = (source: Source, context: ReadContext) => AsyncGenerator<Draft>;

export const TEXT_FIELDS = ['text', 'content', 'body', 'full_text', 'document', 'sentence', 'abstract'];
export const ID_FIELDS = ['id', 'doc_id', 'document_id', 'identifier'];

type Link = Identity & Pick<MentionRecord, 'extra'>;

/** A link into another knowledge base is kept, and its span is undecided. */
export function foreignLink(identifier: string, source: Source, line: number | undefined): Link {
  source.warn(
    line,
    `${quoted(identifier)} is not in English Wikipedia, DBpedia or Wikidata. Kept, but undecided.`,
  );
  return { extra: { identifier } };
}

/** Reads a field that is meant for a link. */
export function linkIn(link: string | undefined, source: Source, line: number | undefined): Link {
  return link?.trim() ? (parseLink(link) ?? foreignLink(link, source, line)) : {};
}
