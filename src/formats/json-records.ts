import { InputError, messageOf } from '../input-error.ts';
import { checkLimit } from '../limits.ts';
import { quoted } from './problem.ts';
import type { Line, Source } from './source.ts';

export type JsonObject = Record<string, unknown>;

export interface JsonRecord {
  line: number;
  value: JsonObject;
}

/** An array, or an object spread over several lines. */
const NOT_LINES = /^\s*(?:\[\s*[{\]]|\{\s*[\r\n]|\{[^\r\n]*[,[{]\s*[\r\n]\s+["{])/;
const LONG_INTEGER = /[:,[]\s*-?\d{16}/;
const JSON_TOKEN = /\\.|"|-?\d[\d.eE+-]*/g;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The objects in a list. Anything that is no list holds none. */
export function objectsIn(list: unknown): JsonObject[] {
  return Array.isArray(list) ? list.filter(isObject) : [];
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** Integers too long for a double, such as the ids of posts, become strings so as to keep every digit. */
function quoteLongIntegers(json: string): string {
  let inString = false;
  return json.replace(JSON_TOKEN, (token) => {
    if (token === '"') inString = !inString;
    const tooLong = !inString && /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
    return tooLong ? `"${token}"` : token;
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
    value = JSON.parse(LONG_INTEGER.test(json) ? quoteLongIntegers(json) : json);
  } catch (error) {
    throw new InputError(`Not valid JSON: ${messageOf(error)}.`);
  }
  if (!isObject(value)) throw new InputError(`Expected a JSON object, found ${quoted(json)}.`);
  checkNesting(value, 1);
  return value;
}

/** Cuts the outermost objects out of an array or of indented JSON, so that these stream as lines do. */
async function* outermostObjects(source: Source): AsyncGenerator<Line> {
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
        yield { line: object.line, text: object.text + chunk.slice(from, at + 1) };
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
  if (depth > 0) yield object;
}

/** The objects of JSON Lines or of a JSON array. One that does not parse is reported and passed over. */
export async function* jsonRecords(source: Source): AsyncGenerator<JsonRecord> {
  const pieces = NOT_LINES.test(await source.head()) ? outermostObjects(source) : source.lines();
  for await (const { line, text } of pieces) {
    // Trimming also drops the byte order marks inside files that were joined together.
    const json = text.trim();
    const value = json && source.attempt(line, () => parseObject(json));
    if (value) yield { line, value };
  }
}
