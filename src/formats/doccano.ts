import { fieldsOrNone } from './document.ts';
import type { DraftMention } from './draft.ts';
import { parseIdentifier } from './identifiers.ts';
import { fieldsOf, listIn, stringOf, takeText } from './json-fields.ts';
import { jsonReader } from './json-records.ts';

const SPAN_FIELDS = ['entities', 'label', 'labels'];

/** There is no field for a link, so some projects make URLs their labels. */
function labelled(label: unknown): Partial<DraftMention> {
  const type = stringOf(label);
  return (type?.includes('://') && parseIdentifier(type)) || { type };
}

function readSpan(entry: unknown): DraftMention {
  if (Array.isArray(entry)) return { start: entry[0], end: entry[1], ...labelled(entry[2]) };
  const { start_offset: start, end_offset: end, label, ...extra } = fieldsOf(entry);
  return { start, end, ...labelled(label), extra: fieldsOrNone(extra) };
}

/** Offsets are UTF-16 or graphemes by the project's setting, and code points in files made for import. */
export const read = jsonReader(({ value }, _, settings) => {
  const { rest, ...document } = takeText(value, settings);
  const field = SPAN_FIELDS.find((name) => Array.isArray(rest[name])) ?? 'entities';
  const { [field]: spans, ...extra } = rest;
  return {
    ...document,
    mentions: listIn(spans, field)?.map(readSpan),
    unit: 'unknown',
    extra: fieldsOrNone(extra),
  };
});
