import { spanKey } from '../text/span.ts';
import { counted } from '../text/wording.ts';
import { compact, type DocumentRecord, fieldsOrNone, hasAnswer, isSuggestion } from './document.ts';
import { type Draft, type DraftMention, linkIn, type ReadSettings, TEXT_FIELDS } from './draft.ts';
import { parseIdentifier } from './identifiers.ts';
import { fieldsOf, isObject, type JsonObject, objectsIn, stringOf, takeText } from './json-fields.ts';
import { type JsonRecord, jsonReader } from './json-records.ts';
import { type Placed, placed, soleIri } from './placed.ts';
import type { Source } from './source.ts';
import type { WriteContext, Writer } from './writer.ts';

/** Every region needs a label. This one stands for no type. */
const NO_TYPE = 'Entity';
/** The names of per-region fields that are meant for a link, and so may hold a bare title. */
const LINK_FIELD = /link|wiki|entity|identifier|ur[il]|kb|qid/i;

const firstOf = (list: unknown): string | undefined => (Array.isArray(list) ? stringOf(list[0]) : undefined);

/** A region is a `labels` result. Its link, and any other per-region field, is another result with its id. */
function readRegions(results: JsonObject[], source: Source, line: number): DraftMention[] {
  const spans = results.filter(({ value }) => 'start' in fieldsOf(value));
  if (spans.length < results.length) {
    source.warn(
      line,
      `${counted(results.length - spans.length, 'result')} with no span, such as a relation, left out.`,
    );
  }
  const regions = new Map<unknown, DraftMention>();
  for (const result of spans) {
    const { start, end, text, labels, choices, taxonomy } = fieldsOf(result.value);
    const key = result.id ?? result;
    const region = regions.get(key) ?? { start, end };
    regions.set(key, region);
    region.quote ??= stringOf(text);
    region.note ??= firstOf(fieldsOf(result.meta).text);
    if (typeof result.score === 'number') region.probability = result.score;
    if (Array.isArray(labels) && labels.join() !== NO_TYPE) region.type = stringOf(labels.join('|'));
    const entered =
      firstOf(text) ?? firstOf(choices) ?? (Array.isArray(taxonomy) ? taxonomy.flat().at(-1) : undefined);
    if (typeof entered !== 'string') continue;
    const name = String(result.from_name);
    const isLink = !hasAnswer(region) && (LINK_FIELD.test(name) || parseIdentifier(entered));
    const { extra, ...link } = isLink ? linkIn(entered, source, line) : { extra: { [name]: entered } };
    Object.assign(region, link, { extra: fieldsOrNone({ ...region.extra, ...extra }) });
  }
  return [...regions.values()];
}

function readAnnotation(annotation: JsonObject, source: Source, line: number): DraftMention[] {
  const { completed_by: user, updated_at: at } = annotation;
  const by = stringOf(fieldsOf(user).email) ?? (typeof user === 'number' ? `user ${user}` : undefined);
  const decided = by === undefined ? undefined : compact({ by, how: 'imported', at: stringOf(at) });
  return readRegions(objectsIn(annotation.result), source, line).map((region) =>
    Object.assign(region, { probability: undefined, decided: hasAnswer(region) ? decided : undefined }),
  );
}

function readPrediction(prediction: JsonObject, source: Source, line: number): DraftMention[] {
  const decided = { by: stringOf(prediction.model_version) ?? 'model', how: 'model' } as const;
  return readRegions(objectsIn(prediction.result), source, line).map((region) =>
    Object.assign(region, hasAnswer(region) ? { decided } : { probability: undefined }),
  );
}

/** An annotation settles which spans there are. A prediction only suggests links for those that have none. */
function readMentions(task: JsonObject, source: Source, line: number): DraftMention[] | undefined {
  const annotations = objectsIn(task.annotations ?? task.completions).filter((one) => !one.was_cancelled);
  const annotation = annotations.find((one) => one.ground_truth) ?? annotations.at(-1);
  const prediction = objectsIn(task.predictions).at(-1);
  if (annotations.length > 1) {
    source.warn(
      line,
      `The task has ${annotations.length} annotations. Only the ground truth, or else the last, is read.`,
    );
  }
  const suggested = prediction && readPrediction(prediction, source, line);
  if (!annotation) return suggested;
  const keyOf = ({ start, end }: DraftMention): string => spanKey({ start: Number(start), end: Number(end) });
  const suggestions = new Map(suggested?.filter(hasAnswer).map((region) => [keyOf(region), region]));
  return readAnnotation(annotation, source, line).map((region) => {
    const suggestion = hasAnswer(region) ? undefined : suggestions.get(keyOf(region));
    if (suggestion) suggestions.delete(keyOf(region));
    return suggestion ? { ...suggestion, ...compact(region) } : region;
  });
}

/** The labelling setup chooses the text's field. Short of a usual name, it is the longest string. */
function textFieldOf(data: JsonObject): string | undefined {
  const lengthOf = (key: string): number => stringOf(data[key])?.length ?? 0;
  return (
    TEXT_FIELDS.find((key) => key in data) ?? Object.keys(data).sort((a, b) => lengthOf(b) - lengthOf(a))[0]
  );
}

/** JSON-MIN has no `data`: each field of the setup is a list of values beside the text. */
function unminified({ id, ...fields }: JsonObject): JsonObject {
  const holdsSpans = ([, list]: [string, unknown]): boolean =>
    objectsIn(list).some((value) => 'start' in value);
  const entries = Object.entries(fields);
  const result = entries
    .filter(holdsSpans)
    .flatMap(([name, list]) =>
      objectsIn(list).map((value) => ({ id: `${value.start}:${value.end}`, from_name: name, value })),
    );
  return {
    id,
    data: Object.fromEntries(entries.filter((entry) => !holdsSpans(entry))),
    annotations: [{ result }],
  };
}

function readTask({ line, value }: JsonRecord, source: Source, settings: ReadSettings): Draft {
  const task = isObject(value.data) ? value : unminified(value);
  const data = { ...compact({ id: task.id }), ...fieldsOf(task.data) };
  const { rest, ...document } = takeText(data, {
    ...settings,
    textField: settings.textField ?? textFieldOf(fieldsOf(task.data)),
  });
  const extra = fieldsOrNone({ ...fieldsOf(task.meta), ...rest });
  return { ...document, mentions: readMentions(task, source, line), extra };
}

export const read = jsonReader(readTask);

function writeRegion(mention: Placed, id: string, link: string | undefined): JsonObject[] {
  const { start, end, words, type = NO_TYPE, note } = mention;
  const shared = {
    id,
    to_name: 'text',
    score: link && isSuggestion(mention) ? mention.probability : undefined,
  };
  const value = { start, end, text: words, labels: [type] };
  const results: JsonObject[] = [
    { from_name: 'label', type: 'labels', value, meta: note && { text: [note] }, ...shared },
  ];
  if (link)
    results.push({ from_name: 'link', type: 'textarea', value: { start, end, text: [link] }, ...shared });
  return results;
}

function writeTask(document: DocumentRecord, context: WriteContext): JsonObject {
  const { id, numericId, text, extra } = document;
  const mentions = placed(document);
  const isDecision = (mention: Placed): boolean => hasAnswer(mention) && !isSuggestion(mention);
  const resultsLinking = (test: (mention: Placed) => boolean): JsonObject[] =>
    mentions.flatMap((mention, i) =>
      writeRegion(mention, `m${i + 1}`, test(mention) ? soleIri(mention, context) : undefined),
    );
  // An annotation marks its task as done, so spans that nobody has worked on are only predictions.
  const isAnnotated = document.finished || mentions.some(isDecision);
  const isPredicted = mentions.some(isSuggestion) || (!isAnnotated && document.mentions);
  const model = mentions.find(isSuggestion)?.decided?.by ?? 'referent';
  if (extra && ('id' in extra || 'text' in extra)) context.losses.add('documentFields');
  return {
    data: { ...extra, id: numericId ? Number(id) : id, text },
    annotations: isAnnotated ? [{ result: resultsLinking(isDecision) }] : [],
    predictions: isPredicted ? [{ model_version: model, result: resultsLinking(isSuggestion) }] : [],
  };
}

export function writer(context: WriteContext): Writer {
  let written = 0;
  return {
    start: () => '[',
    document: (document) => `${written++ > 0 ? ',' : ''}\n${JSON.stringify(writeTask(document, context))}`,
    end: () => '\n]\n',
  };
}
