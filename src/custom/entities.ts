import type { JsonObject } from '../formats/json-fields.ts';
import { jsonRecords } from '../formats/json-records.ts';
import type { Source } from '../formats/source.ts';
import { findField, readTable } from '../formats/table.ts';
import { InputError } from '../input-error.ts';
import { checkLimit } from '../limits.ts';
import { fold } from '../text/fold.ts';
import { counted, quoted } from '../text/wording.ts';
import { popularityReader } from './popularity.ts';

/** One row of a user's knowledge base. */
export interface OwnEntity {
  id: string;
  name: string;
  aliases: string[];
  description: string;
  /** On any scale. */
  popularity?: number;
  /** The ids of other entities in the same file. */
  related: string[];
}

/** The headers, or JSON keys, that each field goes by. */
const FIELDS = {
  id: ['id', 'entity id', 'identifier', 'uri', 'iri', 'code', 'key'],
  name: ['name', 'title', 'label', 'preferred name', 'entity name', 'entity'],
  aliases: ['aliases', 'alias', 'synonyms', 'synonym', 'other names', 'alternative names', 'alt labels'],
  description: ['description', 'definition', 'summary', 'desc'],
  popularity: ['popularity', 'frequency', 'freq', 'count', 'views', 'weight'],
  related: ['related', 'related ids', 'related id', 'related entities', 'links', 'see also'],
} as const;

type Field = keyof typeof FIELDS;

interface Row {
  line: number;
  cells: Partial<Record<Field, unknown>>;
}

const ADVICE = 'An entity file needs id and name; aliases, description, popularity and related are optional.';
const LIST_BREAK = /[|;\r\n]/;

/** Reads CSV, TSV or JSON Lines. A bad row is reported to the source and left out; the rest come in. */
export async function readEntities(source: Source): Promise<OwnEntity[]> {
  const rows = await readRows(source);
  const popularityOf = popularityReader(rows.map(({ cells }) => cells.popularity));
  const entities: OwnEntity[] = [];
  const lines = new Map<string, number>();
  for (const { line, cells } of rows) {
    source.attempt(line, () => {
      const entity = entityOf(cells);
      const first = lines.get(entity.id);
      if (first)
        throw new InputError(`The id ${quoted(entity.id)} is already used on line ${first}. Row left out.`);
      lines.set(entity.id, line);
      entities.push(entity);
      entity.popularity = popularityOf(cells.popularity);
    });
  }
  if (entities.length === 0) throw new InputError(`The file holds no entity. ${ADVICE}`);
  for (const entity of entities) keepKnownRelated(entity, lines, source);
  warnOfCommas(entities, lines, source);
  return entities;
}

async function readRows(source: Source): Promise<Row[]> {
  const head = await source.head();
  if (!head.trim()) return [];
  const isJson = /^\s*(?:\[\s*)?\{/.test(head);
  const rows: Row[] = [];
  const table = { names: FIELDS, required: ['id', 'name'] as const, advice: ADVICE };
  for await (const row of isJson ? jsonRows(source) : readTable(source, table)) {
    checkLimit('ownEntities', rows.push({ line: row.line, cells: row.cells }));
  }
  return rows;
}

async function* jsonRows(source: Source): AsyncGenerator<Row> {
  let shape = '';
  let keys: [Field, string][] = [];
  for await (const { line, value } of jsonRecords(source)) {
    const names = Object.keys(value);
    // Nearly every record has the keys of the one before.
    if (names.join() !== shape) keys = fieldKeys(value);
    shape = names.join();
    yield { line, cells: Object.fromEntries(keys.map(([field, key]) => [field, value[key]])) };
  }
}

function fieldKeys(record: JsonObject): [Field, string][] {
  const names = Object.keys(record);
  return (Object.keys(FIELDS) as Field[]).flatMap((field) => {
    const at = findField(names, FIELDS[field]);
    return at < 0 ? [] : [[field, names[at]]];
  });
}

function entityOf(cells: Row['cells']): OwnEntity {
  const id = textOf(cells.id, 'id');
  const name = textOf(cells.name, 'name');
  if (!id) throw new InputError(`${name ? quoted(name) : 'The entity'} has no id. Row left out.`);
  if (!fold(name))
    throw new InputError(`${quoted(id)} has no name with a letter or digit in it. Row left out.`);
  checkLimit('ownNameCharacters', Math.max(id.length, name.length));
  return {
    id,
    name,
    aliases: listOf(cells.aliases, 'aliases'),
    description: textOf(cells.description, 'description'),
    related: listOf(cells.related, 'related'),
  };
}

function textOf(value: unknown, field: Field): string {
  if (value === undefined || value === null) return '';
  if (typeof value === 'object')
    throw new InputError(`Expected text for ${field}, not a list or object. Row left out.`);
  return String(value)
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ')
    .trim();
}

/** A list, or one cell as people and data frames write one: `a|b`, `a; b`, `["a", "b"]` or `['a', 'b']`. */
function listOf(value: unknown, field: Field): string[] {
  let items: unknown[] = Array.isArray(value) ? value : [value];
  if (typeof value === 'string') {
    const inside = /^\[(.*)\]$/s.exec(value.trim())?.[1];
    items = inside === undefined ? value.split(LIST_BREAK) : bracketedItems(inside);
  }
  return items.map((item) => textOf(item, field)).filter(Boolean);
}

function bracketedItems(inside: string): string[] {
  return Array.from(inside.matchAll(/"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|[^,\s][^,]*/g), (match) =>
    (match[1] ?? match[2] ?? match[0]).replace(/\\(?:u([0-9a-f]{4})|(.))/gi, (_, code, mark) =>
      code ? String.fromCharCode(Number.parseInt(code, 16)) : mark,
    ),
  );
}

function keepKnownRelated(entity: OwnEntity, lines: Map<string, number>, source: Source): void {
  const ids = entity.related.flatMap((id) => (lines.has(id) ? id : id.split(',').map((part) => part.trim())));
  const unknown = ids.filter((id) => id && !lines.has(id));
  if (unknown.length > 0) {
    const listed = unknown.slice(0, 5).map(quoted).join(', ');
    source.warn(lines.get(entity.id), `No entity has the related id ${listed}. It is ignored.`);
  }
  entity.related = ids.filter((id) => lines.has(id) && id !== entity.id);
}

/** "Smith, John" is one alias, so commas never split. Where nothing else does, that may not be what was meant. */
function warnOfCommas(entities: OwnEntity[], lines: Map<string, number>, source: Source): void {
  if (entities.some(({ aliases }) => aliases.length > 1)) return;
  const doubtful = entities.filter(({ aliases }) => aliases[0]?.includes(','));
  if (doubtful.length === 0) return;
  const [{ id, aliases }] = doubtful;
  const advice = `Separate aliases with | or ; (a comma is in ${counted(doubtful.length, 'row')}).`;
  source.warn(lines.get(id), `${quoted(aliases[0])} is read as one alias. ${advice}`);
}
