import { InputError } from '../input-error.ts';
import { quoted } from '../text/wording.ts';
import { type Draft, ID_FIELDS, type ReadSettings, TEXT_FIELDS } from './draft.ts';

export type JsonObject = Record<string, unknown>;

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

/** The fields of one entry in a list of spans. What is no object has none, and is then reported as a span. */
export function fieldsOf(entry: unknown): JsonObject {
  return isObject(entry) ? entry : {};
}

/** A field that must be a list, if it is there at all. */
export function listIn(list: unknown, name: string): unknown[] | undefined {
  if (list === undefined || list === null || Array.isArray(list)) return list ?? undefined;
  throw new InputError(`${quoted(name)} must be a list.`);
}

function findKey(object: JsonObject, names: readonly string[]): string | undefined {
  if (Object.hasOwn(object, names[0])) return names[0];
  const keys = Object.keys(object);
  return names.map((name) => keys.find((key) => key.toLowerCase() === name.toLowerCase())).find(Boolean);
}

/** Takes a document's text and id out of an object. `rest` is what remains. */
export function takeText(
  object: JsonObject,
  { textField, idField }: ReadSettings,
): Pick<Draft, 'id' | 'numericId' | 'text'> & { rest: JsonObject } {
  const textKey = findKey(object, textField ? [textField] : TEXT_FIELDS);
  if (textKey === undefined) {
    const keys = Object.keys(object).slice(0, 12).map(quoted).join(', ') || 'none';
    throw new InputError(
      `No ${quoted(textField ?? 'text')} field; there are ${keys}. Name the text field (--text-field).`,
    );
  }
  const text = object[textKey];
  if (typeof text !== 'string') throw new InputError(`${quoted(textKey)} must be a string.`);
  const idKey = findKey(object, idField ? [idField] : ID_FIELDS) ?? 'id';
  const id = object[idKey];
  const hasId = typeof id === 'number' || typeof id === 'string';
  const rest = Object.fromEntries(
    Object.entries(object).filter(([key]) => key !== textKey && !(hasId && key === idKey)),
  );
  return { id: hasId ? String(id) : undefined, numericId: typeof id === 'number' || undefined, text, rest };
}
