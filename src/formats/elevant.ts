import { fieldsOrNone } from './document.ts';
import type { DraftMention } from './draft.ts';
import type { Identity } from './identifiers.ts';
import { fieldsOf, listIn, stringOf, takeText } from './json-fields.ts';
import { jsonReader } from './json-records.ts';

/** Dates, quantities and `<NO_MAPPING>` (an entity that Wikidata lacks a match for) say nothing of a link. */
function identityOf(id = ''): Identity | undefined {
  if (/^Q\d+$/.test(id)) return { qid: id };
  return /^(?:<NIL>|Unknown\d*)$/.test(id) ? { title: null } : undefined;
}

function mentionOf(span: unknown, id: unknown, fields: Record<string, unknown>): DraftMention {
  const [start, end] = Array.isArray(span) ? span : [];
  const identity = identityOf(stringOf(id));
  return {
    start,
    end,
    ...identity,
    extra: fieldsOrNone(identity || !id ? fields : { ...fields, identifier: id }),
  };
}

/** A label's `name` is a Wikidata label and no title, so it stays an extra field. */
function readLabel(label: unknown): DraftMention {
  const { span, entity_id, type, ...others } = fieldsOf(label);
  return { ...mentionOf(span, entity_id, others), type: stringOf(type) };
}

function readPrediction(prediction: unknown): DraftMention {
  const { span, id, linked_by, ...others } = fieldsOf(prediction);
  return { ...mentionOf(span, id, others), decided: { by: stringOf(linked_by) ?? 'model', how: 'model' } };
}

/** A benchmark has `labels`, and a linker's results have `entity_mentions`, with or without them. */
export const read = jsonReader(({ value }, _, settings) => {
  const { rest, ...document } = takeText(value, settings);
  const field = 'entity_mentions' in rest ? 'entity_mentions' : 'labels';
  const { [field]: list, ...extra } = rest;
  const mentions = listIn(list, field)?.map(field === 'labels' ? readLabel : readPrediction);
  return { ...document, mentions, extra: fieldsOrNone(extra) };
});
