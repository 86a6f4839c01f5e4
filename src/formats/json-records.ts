import { InputError, messageOf } from '../input-error.ts';
import { checkLimit } from '../limits.ts';
import { quoted } from '../text/wording.ts';
import type { Draft, ReadContext, Reader } from './draft.ts';
import { isObject, type JsonObject } from './json-fields.ts';
import type { Line, Source } from './source.ts';

export interface JsonRecord {
  line: number;
  value: JsonObject;
  /** Its length in characters. */
  size: number;
}

/** An array, or an object spread over several lines. */
const NOT_LINES = /^\s*(?:\[\s*[{\]]|\{\s*[\r\n]|\{[^\r\n]*[,[{]\s*[\r\n][ \t]+["{])/;
const ODD_NUMBER = /[:,[]\s*-?(?:\d{16}|NaN|Infinity)/;
const JSON_TOKEN = /\\.|"|-?\d[\d.eE+-]*|NaN|-?Infinity/g;

/**
 * Integers too long for a double, such as the ids of posts, become strings so as to keep every digit.
 * The NaN and Infinity that Python writes become null.
 */
function mendNumbers(json: string): string {
  let inString = false;
  return json.replace(JSON_TOKEN, (token) => {
    if (token === '"') inString = !inString;
    if (inString) return token;
    if (/NaN|Infinity/.test(token)) return 'null';
    return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
  });
}

function checkNesting(value: unknown, depth: number): void {
  if (typeof value !== 'object' || value === null) return;
  checkLimit('nesting', depth);
  for (const inner of Object.values(value)) checkNesting(inner, depth + 1);
}

export function parseObject(json: string): JsonObject {
  let value: unknown;
  try {
    value = JSON.parse(ODD_NUMBER.test(json) ? mendNumbers(json) : json);
  } catch (error) {
    throw new InputError(`Not valid JSON: ${messageOf(error)}.`);
  }
  if (!isObject(value)) throw new InputError(`Expected a JSON object, found ${quoted(json)}.`);
  checkNesting(value, 1);
  return value;
}

/** Cuts the outermost objects out of an array or of indented JSON, so that these stream as lines do. */
async function* outermostObjects(source: Source): AsyncGenerator<Line[]> {
  const object = { line: 1, text: '' };
  let line = 1;
  let depth = 0;
  let inString = false;
  let escaped = false;
  let stray = false;
  for await (const chunk of source.chunks()) {
    let from = 0;
    for (let at = 0; at < chunk.length; at++) {
      const char = chunk[at];
      if (char === '\n') line++;
      if (inString) {
        inString = escaped || char !== '"';
        escaped = !escaped && char === '\\';
      } else if (char === '{') {
        if (depth++ > 0) continue;
        object.line = line;
        from = at;
        stray = false;
      } else if (char === '}' && depth > 0) {
        if (--depth > 0) continue;
        yield [{ line: object.line, text: object.text + chunk.slice(from, at + 1) }];
        object.text = '';
      } else {
        inString = char === '"';
        if (depth > 0 || stray || /[\s,[\]]/.test(char)) continue;
        source.error(line, `Expected a JSON object, found ${quoted(chunk.slice(at))}.`);
        stray = true;
      }
    }
    if (depth > 0) object.text += chunk.slice(from);
    checkLimit('fileBytes', object.text.length);
  }
  if (depth > 0) yield [object];
}

/** The objects of JSON Lines or of a JSON array. One that does not parse is reported and passed over. */
export async function* jsonRecords(source: Source): AsyncGenerator<JsonRecord> {
  const batches = NOT_LINES.test(await source.head()) ? outermostObjects(source) : source.lineBatches();
  for await (const batch of batches) {
    for (const { line, text } of batch) {
      // Trimming also drops the byte order marks inside files that were joined together.
      const json = text.trim();
      const value = json && source.attempt(line, () => parseObject(json));
      if (value) yield { line, value, size: json.length };
    }
  }
}

/** The reader of a format whose JSON objects are its documents. */
export function jsonReader(
  draftOf: (record: JsonRecord, source: Source, context: ReadContext) => Draft,
): Reader {
  return async function* (source, context) {
    for await (const record of jsonRecords(source)) {
      const draft = source.attempt(record.line, () => draftOf(record, source, context));
      if (draft) yield { line: record.line, ...draft };
    }
  };
}
