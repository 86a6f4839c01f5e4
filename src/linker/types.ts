import type { Span } from '../text/span.ts';

export const MODEL_NAMES = ['combined', 'ncel', 'factor-graph', 'prior'] as const;
export type ModelName = (typeof MODEL_NAMES)[number];

export const BACKEND_CHOICES = ['auto', 'webgpu', 'wasm'] as const;
export type BackendChoice = (typeof BACKEND_CHOICES)[number];
export type BackendName = Exclude<BackendChoice, 'auto'>;

export const WIKIPEDIA = 'wikipedia';
/** The namespace of entities that a person made in a project. */
export const OWN = 'own';
/** The namespace of an entity known only by a Wikidata id that no pack resolves. */
export const WIKIDATA = 'wikidata';

/** Names an entity for good, whatever pack is loaded. A Wikipedia entity's id is its title. */
export interface EntityRef {
  namespace: string;
  id: string;
}

export interface Entity extends EntityRef {
  title: string;
  /** A few words, such as "English cricketer". */
  label?: string;
  qid?: string;
}

/** The entity alone, without what a candidate or a card adds. It makes no spread, as it runs for every candidate. */
export function copyEntity({ namespace, id, title, label, qid }: Entity): Entity {
  const copy: Entity = { namespace, id, title };
  if (label) copy.label = label;
  if (qid) copy.qid = qid;
  return copy;
}

export interface EntityCard extends Entity {
  /** Links to the entity in the pack's corpus. */
  links: number;
  /** Its nearest neighbours in the link graph. */
  related: Entity[];
}

export interface MentionRequest extends Span {
  /** A person's decision (null for NIL). It is certain, and evidence for the other mentions. */
  fixed?: EntityRef | null;
  /** Entities chosen for this name elsewhere: always among the candidates, and favoured. */
  remembered?: EntityRef[];
}

/** Offsets are UTF-16. Without `mentions`, the linker finds them. */
export interface LinkRequest {
  text: string;
  mentions?: MentionRequest[];
}

export interface Candidate extends Entity {
  probability: number;
}

export interface Prediction {
  /** The first candidate, or null where NIL is likelier. */
  answer: Entity | null;
  /** The calibrated probability that `answer` is right. */
  probability: number;
  nilProbability: number;
  /** Best first. What they and NIL leave of 1 is the chance of an entity that was not offered. */
  candidates: Candidate[];
}

export interface LinkedMention extends Span {
  /** One for each model asked for; none where the mention `failed`. */
  predictions: Partial<Record<ModelName, Prediction>>;
  /** Why the mention could not be linked: a shard that it needs could not be read. */
  failed?: string;
  /** With `LinkOptions.retrieved`: the titles of its candidates before pruning. */
  retrieved?: string[];
}

/** Mentions come in the request's order, or in reading order when they were found. */
export interface LinkedDocument {
  mentions: LinkedMention[];
}

export interface DetectOptions {
  /** Also find common nouns ("inflation"), not names alone. */
  commonNouns?: boolean;
}

export const STAGES = ['shards', 'detection', 'candidates', 'features', 'model'] as const;
export type Stage = (typeof STAGES)[number];

export interface LinkOptions extends DetectOptions {
  /** Defaults to `combined` alone. */
  models?: readonly ModelName[];
  retrieved?: boolean;
  /** Told the milliseconds of each stage as it ends, perhaps several times a call. */
  onStage?: (stage: Stage, milliseconds: number) => void;
}

/** The engine behind the page, the library, the command line and the server. */
export interface Linker {
  link(requests: readonly LinkRequest[], options?: LinkOptions): Promise<LinkedDocument[]>;
  detect(text: string, options?: DetectOptions): Promise<Span[]>;
  /** Entities for a name as far as it has been typed, the obvious one first. `onUnread` hears why some may be missing. */
  search(query: string, limit?: number, onUnread?: (why: string) => void): Promise<Entity[]>;
  /** Follows redirects. Undefined where no pack has the entity. */
  resolve(ref: EntityRef): Promise<Entity | undefined>;
  resolveQid(qid: string): Promise<Entity | undefined>;
  describe(ref: EntityRef): Promise<EntityCard | undefined>;
}
