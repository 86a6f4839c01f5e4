import { compact, type DocumentRecord, type MentionRecord } from '../formats/document.ts';
import { type Entity, WIKIDATA, WIKIPEDIA } from '../linker/types.ts';
import { Offsets } from '../text/offsets.ts';
import { compareMentions } from './edit.ts';
import { newId } from './ids.ts';
import {
  type Decision,
  type Document,
  isRejected,
  type Mention,
  type Suggestion,
  type Suggestions,
  suggestionFor,
} from './model.ts';

type Link = Pick<MentionRecord, 'title' | 'namespace' | 'entityId' | 'qid'>;

/** Links that a model gave stay undecided. Links that name no decider are credited to `source`. */
export function fromRecord(record: DocumentRecord, order: number, source = 'import'): Document {
  const offsets = new Offsets(record.text);
  const mentions = (record.mentions ?? []).map((mention) =>
    readMention(offsets.spanToUnits(mention), source),
  );
  return compact({
    id: newId(),
    order,
    name: record.id,
    numericId: record.numericId,
    text: record.text,
    mentions: mentions.sort(compareMentions),
    finished: record.finished ?? false,
    marked: record.mentions !== undefined,
    extra: record.extra,
  });
}

/**
 * Rejected mentions are left out. Undecided ones carry a link only if an imported model or
 * `suggestions` gave one, and then `decided.how` is "model".
 */
export function toRecord(document: Document, suggestions?: Suggestions): DocumentRecord {
  const offsets = new Offsets(document.text);
  const mentions = document.mentions
    .filter((mention) => !isRejected(mention))
    .map((mention) =>
      offsets.spanToCodePoints(writeMention(mention, suggestionFor(document, mention, suggestions))),
    );
  return compact({
    id: document.name,
    // It may have been renamed since.
    numericId: (document.numericId && String(Number(document.name)) === document.name) || undefined,
    text: document.text,
    mentions: document.marked || mentions.length > 0 ? mentions : undefined,
    finished: document.finished || undefined,
    extra: document.extra,
  });
}

/** Null is NIL; undefined is no link at all. */
export function entityOfLink({
  title,
  namespace = WIKIPEDIA,
  entityId,
  qid,
}: Link): Entity | null | undefined {
  if (typeof title === 'string') return compact({ namespace, id: entityId ?? title, title, qid });
  return qid === undefined ? title : { namespace: WIKIDATA, id: qid, title: qid, qid };
}

function linkOf(entity: Entity | null): Link {
  if (entity === null) return { title: null };
  const { namespace, id, title, qid } = entity;
  if (namespace === WIKIDATA) return { qid };
  return namespace === WIKIPEDIA ? { title, qid } : { title, namespace, entityId: id, qid };
}

function readMention(record: MentionRecord, source: string): Mention {
  const { start, end, note, type, extra, unsure, ...link } = record;
  const mention = compact({ id: newId(), start, end, note, type, extra });
  const entity = entityOfLink(link);
  if (entity === undefined && !unsure) return mention;
  const { by = source, at, how = link.probability === undefined ? 'imported' : 'model' } = link.decided ?? {};
  if (how === 'model') return { ...mention, proposal: { ...link, decided: compact({ by, how, at }) } };
  const provenance = compact({ by, how, at });
  if (unsure)
    return {
      ...mention,
      decision: compact({ verdict: 'unsure', entity: entity ?? undefined, ...provenance }),
    };
  return {
    ...mention,
    decision: entity ? { verdict: 'link', entity, ...provenance } : { verdict: 'nil', ...provenance },
  };
}

function writeMention(mention: Mention, suggestion: Suggestion | undefined): MentionRecord {
  const { start, end, note, type, extra, decision, proposal } = mention;
  const link = decision ? writeDecision(decision) : (proposal ?? (suggestion && writeSuggestion(suggestion)));
  return compact({ start, end, ...link, type, note, extra });
}

function writeDecision(decision: Decision): Partial<MentionRecord> {
  const decided = compact({ by: decision.by, how: decision.how, at: decision.at });
  if (decision.verdict === 'unsure')
    return { ...(decision.entity && linkOf(decision.entity)), unsure: true, decided };
  return { ...linkOf(decision.verdict === 'link' ? decision.entity : null), decided };
}

function writeSuggestion({ entity, probability, model, remembered }: Suggestion): Partial<MentionRecord> {
  return {
    ...linkOf(entity),
    probability,
    decided: { by: remembered ? 'remembered name' : model, how: 'model' },
  };
}
