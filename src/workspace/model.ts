import type { MentionRecord } from '../formats/document.ts';
import type { Entity, EntityRef, ModelName } from '../linker/types.ts';
import type { Span } from '../text/span.ts';

export type Verdict =
  | { verdict: 'link'; entity: Entity }
  | { verdict: 'nil' }
  /** `entity` is a best guess, which only an imported file gives. */
  | { verdict: 'unsure'; entity?: Entity }
  /** Not a mention. It is kept, so that it is never suggested again. */
  | { verdict: 'rejected' };

export interface Provenance {
  by: string;
  how: 'single' | 'bulk' | 'propagated' | 'imported';
  /** ISO 8601. An imported file may not say. */
  at?: string;
}

/** `corrected` says that the person chose against the suggestion that was shown. */
export type Decision = Verdict & Provenance & { corrected?: boolean };

/** Offsets are UTF-16. */
export interface Mention extends Span {
  id: string;
  /** Found by the linker, as opposed to marked by a person or imported. */
  found?: boolean;
  decision?: Decision;
  /** The link that some model gave in an imported file. */
  proposal?: Pick<
    MentionRecord,
    'title' | 'namespace' | 'entityId' | 'qid' | 'probability' | 'candidates' | 'decided'
  >;
  note?: string;
  type?: string;
  extra?: Record<string, unknown>;
}

export interface DocumentFields {
  /** Shown in lists, and the document's id in files. */
  name: string;
  /** Its file gave that id as a number. */
  numericId?: boolean;
  finished: boolean;
  /** False until its mentions have been looked for, or came with it. */
  marked: boolean;
  extra?: Record<string, unknown>;
  /** What other features keep with a document, by feature. Saved and undone with it; not exported. */
  attachments?: Record<string, unknown>;
}

export interface Document extends DocumentFields {
  id: string;
  /** Its place in the project. */
  order: number;
  /** As it came, line ends included. */
  text: string;
  /** In reading order. */
  mentions: readonly Mention[];
}

/** What is kept of a prediction. It lives apart from decisions, and is never undone. */
export interface Suggestion {
  /** The mention's words when it was linked. Once they change, the suggestion no longer holds. */
  surface: string;
  /** Null is NIL. */
  entity: Entity | null;
  probability: number;
  model: ModelName;
  /** NCEL and the factor graph gave different answers. */
  contested: boolean;
  /** It is an earlier decision on the same name, and not the model's answer. */
  remembered?: boolean;
}

/** By mention id. */
export type Suggestions = ReadonlyMap<string, Suggestion>;

export interface Project {
  id: string;
  name: string;
  createdAt: string;
  /** In the bin, from which it can be restored. */
  deleted?: boolean;
}

export interface ProjectContents {
  /** By id, in the project's order. */
  documents: ReadonlyMap<string, Document>;
  /** The project's own entities, by id. */
  entities: ReadonlyMap<string, Entity>;
}

/** A project as plain JSON, without its history or suggestions. */
export interface ProjectSnapshot {
  project: Project;
  documents: Document[];
  entities: Entity[];
}

export function entityKey({ namespace, id }: EntityRef): string {
  return `${namespace}:${id}`;
}

/** Each entity once, where it first stands. */
export function distinctEntities<T extends EntityRef>(entities: readonly T[]): T[] {
  return [...new Map(entities.map((entity) => [entityKey(entity), entity])).values()];
}

/** What names an entity, without the rest that is known of it. */
export function refOf({ namespace, id }: EntityRef): EntityRef {
  return { namespace, id };
}

/** Null is NIL, and equals itself. */
export function sameEntity(a: EntityRef | null, b: EntityRef | null): boolean {
  return a === null || b === null ? a === b : a.namespace === b.namespace && a.id === b.id;
}

/** The entity that a person settled on, null for NIL, or undefined where nothing is settled. */
export function answerOf({ decision }: Mention): Entity | null | undefined {
  if (decision?.verdict === 'link') return decision.entity;
  return decision?.verdict === 'nil' ? null : undefined;
}

export function isUndecided({ decision }: Mention): boolean {
  return !decision;
}

export function isRejected(mention: Mention): boolean {
  return mention.decision?.verdict === 'rejected';
}

export function surfaceOf(document: Pick<Document, 'text'>, { start, end }: Span): string {
  return document.text.slice(start, end);
}

export function suggestionFor(
  document: Document,
  mention: Mention,
  suggestions?: Suggestions,
): Suggestion | undefined {
  const suggestion = suggestions?.get(mention.id);
  return suggestion?.surface === surfaceOf(document, mention) ? suggestion : undefined;
}
