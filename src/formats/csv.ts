import Papa from 'papaparse';
import { type DocumentRecord, fieldsOrNone, hasAnswer, isSuggestion } from './document.ts';
import { type Draft, ID_FIELDS, type ReadSettings, TEXT_FIELDS } from './draft.ts';
import { entityIri } from './identifiers.ts';
import { oneLine, type Placed, placed } from './placed.ts';
import type { Source } from './source.ts';
import { readTable } from './table.ts';
import type { WriteContext, Writer } from './writer.ts';

const COLUMNS = [
  ...['document_id', 'finished', 'start', 'end', 'mention', 'status', 'title', 'identifier', 'probability'],
  ...['decided_by', 'decided_how', 'decided_at', 'type', 'note', 'before', 'after', 'mention_fields'],
];
const CONTEXT_CHARACTERS = 60;
/** A document's extra field is repeated in each of its rows, so it must be short. */
const LONGEST_FIELD = 1000;
/** Papa Parse's own pattern misses a formula with a line break in it, or with spaces or full-width signs. */
const FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/;

/** A row is a document. Its other columns are its extra fields. */
export async function* read(source: Source, { textField, idField }: ReadSettings): AsyncGenerator<Draft> {
  const rows = readTable(source, {
    names: { text: textField ? [textField] : TEXT_FIELDS, id: idField ? [idField] : ID_FIELDS },
    required: idField ? ['text', 'id'] : ['text'],
    advice: 'Name the text field (--text-field).',
  });
  for await (const { line, cells, extra } of rows) {
    if (!cells.text?.trim()) source.warn(line, 'The row has no text. Kept as an empty document.');
    yield { id: cells.id?.trim() || undefined, line, text: cells.text ?? '', extra: fieldsOrNone(extra) };
  }
}

/** Rows that no spreadsheet takes for formulas. All strings are quoted, whatever delimiter it expects. */
export function csvRows(rows: unknown[][]): string {
  const quotes = (value: unknown): boolean => typeof value === 'string' && value !== '';
  return `${Papa.unparse(rows, { quotes, escapeFormulae: FORMULA })}\r\n`;
}

function statusOf(mention: Placed): string {
  if (mention.unsure) return 'unsure';
  if (!hasAnswer(mention)) return 'undecided';
  const answer = mention.title === null ? 'NIL' : 'link';
  return isSuggestion(mention) ? `suggested ${answer}` : answer;
}

function mentionCells(mention: Placed, text: string, { identifiers }: WriteContext): unknown[] {
  const { start, end, from, to, words, title, probability, decided, type, note, extra } = mention;
  const around = [
    text.slice(Math.max(0, from - CONTEXT_CHARACTERS), from),
    text.slice(to, to + CONTEXT_CHARACTERS),
  ];
  return [
    ...[start, end, words, statusOf(mention), title, entityIri(mention, identifiers), probability],
    ...[decided?.by, decided?.how, decided?.at, type, note],
    ...around.map((side) => oneLine(side).replace(/\p{Cs}/gu, '')),
    extra && JSON.stringify(extra),
  ];
}

/** A document's extra fields that fit in a cell. */
function shortFields({ extra = {} }: DocumentRecord): Map<string, unknown> {
  const cells = Object.entries(extra).map(
    ([name, value]) => [name, value && typeof value === 'object' ? JSON.stringify(value) : value] as const,
  );
  return new Map(cells.filter(([, cell]) => String(cell).length <= LONGEST_FIELD));
}

/** A row for each mention, and one for a document that has none. The first document's extra fields are columns. */
export function writer(context: WriteContext): Writer {
  let extraColumns: string[] | undefined;
  const headerOnce = (names: string[]): string => {
    if (extraColumns) return '';
    extraColumns = names;
    // The byte order mark makes spreadsheets read UTF-8.
    return `\ufeff${csvRows([[...COLUMNS, ...names.map((name) => (COLUMNS.includes(name) ? `document_${name}` : name))]])}`;
  };
  return {
    document(document) {
      const fields = shortFields(document);
      const header = headerOnce([...fields.keys()]);
      const columns = extraColumns ?? [];
      const isKept = (name: string): boolean => fields.has(name) && columns.includes(name);
      if (!Object.keys(document.extra ?? {}).every(isKept)) context.losses.add('documentFields');
      const mentions = placed(document).map((mention) => mentionCells(mention, document.text, context));
      const rows = mentions.length > 0 ? mentions : [Array(COLUMNS.length - 2).fill('')];
      const extras = columns.map((name) => fields.get(name));
      return header + csvRows(rows.map((cells) => [document.id, !!document.finished, ...cells, ...extras]));
    },
    end: () => headerOnce([]),
  };
}
