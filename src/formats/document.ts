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
  text: string;
  /** Absent for plain text, whose mentions are still to be found. */
  mentions?: MentionRecord[];
  finished?: boolean;
  extra?: Record<string, unknown>;
}
