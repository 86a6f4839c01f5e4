import type { Span } from '../text/span.ts';

export interface CandidateRecord {
  title: string;
  /** Both are given for entities outside Wikipedia. */
  namespace?: string;
  entityId?: string;
  probability: number;
}

/** One mention of our JSON Lines. Offsets are code points. */
export interface MentionRecord extends Span {
  /** Null is NIL. Absent, with no `qid` either, means undecided. */
  title?: string | null;
  /** Both are given for entities outside Wikipedia. */
  namespace?: string;
  entityId?: string;
  qid?: string;
  type?: string;
  note?: string;
  /** The decider could not tell. */
  unsure?: boolean;
  probability?: number;
  candidates?: CandidateRecord[];
  /** Who or what gave the link. A model's link is a suggestion, not a decision. */
  decided?: { by: string; how: 'single' | 'bulk' | 'propagated' | 'imported' | 'model'; at?: string };
  /** Fields that we do not know, kept for export. */
  extra?: Record<string, unknown>;
}

/** One line of our JSON Lines, and the shape that every format is read into and written from. */
export interface DocumentRecord {
  id: string;
  /** The file gave the id as a JSON number, and gets it back as one. */
  numericId?: boolean;
  text: string;
  /** Absent for plain text, whose mentions are still to be found. */
  mentions?: MentionRecord[];
  finished?: boolean;
  extra?: Record<string, unknown>;
}

/** A title, NIL or a Wikidata id, whoever gave it. */
export function hasAnswer({ title, qid }: Pick<MentionRecord, 'title' | 'qid'>): boolean {
  return title !== undefined || qid !== undefined;
}

export function isSuggestion(mention: MentionRecord): boolean {
  return mention.decided?.how === 'model' && hasAnswer(mention);
}

/** The extra fields in which readers keep other names of a mention's link. */
const LINK_FIELDS = ['identifier', 'wikipediaId', 'freebaseId'];

/** The mention as it was before anyone linked it. */
export function withoutAnswer({ start, end, type, note, extra }: MentionRecord): MentionRecord {
  return compact({ start, end, type, note, extra: withoutLinkFields(extra) });
}

/** The extra fields that still hold once a mention's link has changed. */
export function withoutLinkFields(extra: MentionRecord['extra']): MentionRecord['extra'] {
  const others = extra && Object.entries(extra).filter(([name]) => !LINK_FIELDS.includes(name));
  return others && fieldsOrNone(Object.fromEntries(others));
}

/** The same object without its undefined fields. */
export function compact<const T extends object>(value: T): T {
  const kept: Partial<T> = {};
  for (const key in value) if (value[key] !== undefined) kept[key] = value[key];
  return kept as T;
}

export function fieldsOrNone(fields: Record<string, unknown>): Record<string, unknown> | undefined {
  return Object.keys(fields).length > 0 ? fields : undefined;
}
