import { InputError } from '../input-error.ts';
import { quoted } from '../text/wording.ts';
import { compact, type DocumentRecord, fieldsOrNone, type MentionRecord } from './document.ts';
import type { DraftMention } from './draft.ts';
import { fieldsOf, isObject, type JsonObject, listIn, stringOf, takeText } from './json-fields.ts';
import { jsonReader } from './json-records.ts';
import type { Writer } from './writer.ts';

const HOWS: unknown[] = ['single', 'bulk', 'propagated', 'imported', 'model'];
const isString = (value: unknown): boolean => typeof value === 'string';

/** A mention's own fields. A value of another shape is someone else's: an extra field. */
const FIELDS: Record<Exclude<keyof MentionRecord, 'extra'>, (value: unknown) => boolean> = {
  start: () => true,
  end: () => true,
  title: (value) => value === null || isString(value),
  namespace: isString,
  entityId: isString,
  qid: (value) => /^Q\d+$/.test(stringOf(value) ?? ''),
  type: isString,
  note: isString,
  unsure: (value) => typeof value === 'boolean',
  probability: (value) => typeof value === 'number',
  decided: (value) => isObject(value) && isString(value.by) && HOWS.includes(value.how),
  candidates: (value) =>
    Array.isArray(value) && value.map(fieldsOf).every((candidate) => isString(candidate.title)),
};
const MENTION_FIELDS = new Map(Object.entries(FIELDS));
const MENTION_KEYS = Object.keys(FIELDS);
const DOCUMENT_KEYS = ['id', 'text', 'mentions', 'finished'];

function gather({ extra, ...others }: JsonObject): JsonObject | undefined {
  return fieldsOrNone(isObject(extra) ? { ...others, ...extra } : { ...others, ...compact({ extra }) });
}

/** Extra fields stand beside ours. One that has the name of one of ours goes under `extra`. */
function scatter(extra: JsonObject | undefined, reserved: readonly string[]): JsonObject | undefined {
  if (!extra) return undefined;
  const clashes = ([key]: [string, unknown]): boolean => key === 'extra' || reserved.includes(key);
  const entries = Object.entries(extra);
  if (!entries.some(clashes)) return extra;
  return {
    ...Object.fromEntries(entries.filter((entry) => !clashes(entry))),
    extra: fieldsOrNone(Object.fromEntries(entries.filter(clashes))),
  };
}

export function readMention(entry: unknown): DraftMention {
  const fields = fieldsOf(entry);
  const mention: DraftMention & JsonObject = {
    start: fields.start,
    end: fields.end,
    quote: stringOf(fields.text),
  };
  const others: [string, unknown][] = [];
  for (const name in fields) {
    const value = fields[name];
    if (!MENTION_FIELDS.get(name)?.(value)) others.push([name, value]);
    else if (value !== '') mention[name] = value;
  }
  if (fields.title !== undefined && fields.title !== null && !isString(fields.title)) {
    const found = quoted(JSON.stringify(fields.title));
    throw new InputError(`A title is a string or null, not ${found}. Span left out.`);
  }
  if (mention.probability !== undefined) mention.decided ??= { by: 'model', how: 'model' };
  if (others.length > 0) mention.extra = gather(Object.fromEntries(others));
  return mention;
}

export const read = jsonReader(({ line, value }, source, settings) => {
  const { rest, ...document } = takeText(value, settings);
  const { mentions, ...others } = rest;
  const finished = typeof others.finished === 'boolean' ? others.finished : undefined;
  if (finished !== undefined) delete others.finished;
  const entries = listIn(mentions, 'mentions')?.map((entry) =>
    source.attempt(line, () => readMention(entry)),
  );
  return {
    mentions: entries?.filter((entry) => entry !== undefined),
    finished,
    extra: gather(others),
    ...document,
  };
});

function writeMention(mention: MentionRecord): JsonObject {
  const { start, end, title, namespace, entityId, qid, type, note, unsure, probability, decided } = mention;
  const own = { start, end, title, namespace, entityId, qid, type, note, unsure, probability, decided };
  return Object.assign(own, scatter(mention.extra, MENTION_KEYS), { candidates: mention.candidates });
}

/** A document as one line holds it, for `JSON.stringify`. */
export function toJson({ id, numericId, text, mentions, finished, extra }: DocumentRecord): JsonObject {
  return {
    id: numericId ? Number(id) : id,
    text,
    mentions: mentions?.map(writeMention),
    finished,
    ...scatter(extra, DOCUMENT_KEYS),
  };
}

export function writer(): Writer {
  return { document: (document) => `${JSON.stringify(toJson(document))}\n` };
}
