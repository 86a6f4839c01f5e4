import Papa from 'papaparse';
import { InputError } from '../input-error.ts';
import { checkLimit } from '../limits.ts';
import { quoted } from '../text/wording.ts';
import { countLineEnds, type Source } from './source.ts';

export interface TableColumns<Key extends string> {
  /** For each column, the headers that it goes by, best first. Case, spaces and punctuation are ignored. */
  names: Record<Key, readonly string[]>;
  required: readonly NoInfer<Key>[];
  /** Added to the message when no header is found. */
  advice?: string;
}

export interface TableRow<Key extends string> {
  line: number;
  /** Cells as they stand, untrimmed. A column that the file lacks is absent. */
  cells: Partial<Record<Key, string>>;
  /** The other columns, trimmed, by their headers. */
  extra: Record<string, string>;
}

interface Dialect {
  delimiter: string;
  newline: '\n' | '\r';
}

interface RawRow {
  line: number;
  cells: string[];
  badQuotes?: boolean;
}

/** The first is in no file: it stands for a table of one column, whose cells may hold any of the others. */
const DELIMITERS = ['\x1f', ',', ';', '\t', '|'];
const HEADER_WITHIN_ROWS = 30;
const USUAL_REACH = 16_384;

/** A header or field name without its case, spaces or punctuation. */
function fieldKey(name: string): string {
  return name.toLowerCase().replace(/[\s_.:*-]+/g, '');
}

/** Where the best of `names` stands among `headers`, or -1. */
export function findField(headers: readonly string[], names: readonly string[]): number {
  const keys = headers.map(fieldKey);
  return names.map((name) => keys.indexOf(fieldKey(name))).find((index) => index >= 0) ?? -1;
}

/** Splits text into rows as it arrives. A row with broken quotes costs one line, not the rest of the file. */
class RowSplitter {
  private buffer = '';
  private line = 1;
  /**
   * The parser is given whole lines, at least this many characters of them. After a broken quote it reads on
   * to their end, so it then gets one line. An unfinished row gets twice as much each time. Both stay linear.
   */
  private reach = USUAL_REACH;

  constructor(private readonly dialect: Dialect) {}

  push(chunk: string, last: boolean): RawRow[] {
    const { newline } = this.dialect;
    this.buffer += last ? chunk + newline : chunk;
    checkLimit('fileBytes', this.buffer.length);
    const rows: RawRow[] = [];
    while (this.buffer.length > (last ? 0 : this.reach)) {
      const end = this.buffer.indexOf(newline, this.reach) + 1 || this.buffer.lastIndexOf(newline) + 1;
      const isAll = last && end === this.buffer.length;
      const { taken, badQuotes } = this.parse(this.buffer.slice(0, end), rows);
      this.buffer = this.buffer.slice(taken);
      if (badQuotes || (isAll && taken < end)) {
        rows.push(this.takeLineLiterally());
        this.reach = 0;
      } else {
        this.reach = taken > 0 ? Math.min(2 * end, USUAL_REACH) : 2 * Math.max(end, this.reach + 1);
      }
    }
    return rows;
  }

  /** Adds the rows before the first broken or unfinished one, and tells how many characters they took. */
  private parse(lines: string, rows: RawRow[]): { taken: number; badQuotes: boolean } {
    let taken = 0;
    const { delimiter, newline } = this.dialect;
    const parser = new Papa.Parser({
      delimiter,
      newline,
      fastMode: false,
      step: ({ data, errors, meta }: Papa.ParseStepResult<string[][]>) => {
        if (errors.length > 0) return parser.abort();
        rows.push(this.row(data[0], lines.slice(taken, meta.cursor)));
        taken = meta.cursor;
      },
    });
    const { errors, meta } = parser.parse(lines, 0, true);
    return { taken, badQuotes: meta.aborted || errors.length > 0 };
  }

  /** Tab-separated files are often written with no quoting at all, so there a stray quote is just text. */
  private takeLineLiterally(): RawRow {
    const { delimiter, newline } = this.dialect;
    const end = this.buffer.indexOf(newline);
    const row = this.row(this.buffer.slice(0, end).split(delimiter), this.buffer.slice(0, end + 1));
    this.buffer = this.buffer.slice(end + 1);
    return { ...row, badQuotes: delimiter !== '\t' };
  }

  private row(cells: string[], raw: string): RawRow {
    if (!/"\r?\n$/.test(raw.slice(-3))) cells.push((cells.pop() ?? '').replace(/\r+$/, ''));
    const row = { line: this.line, cells };
    this.line += countLineEnds(raw);
    return row;
  }
}

function isBlank(cells: readonly string[]): boolean {
  return cells.every((cell) => cell.trim() === '');
}

/** The header is the first row that has the required columns, under whichever delimiter shows it. */
function findHeader<Key extends string>(
  head: string,
  { names, required, advice = '' }: TableColumns<Key>,
): { dialect: Dialect; header: RawRow } {
  if (!head.trim()) throw new InputError('The file is empty.');
  const newline = Papa.parse(head, { preview: 1 }).meta.linebreak === '\r' ? '\r' : '\n';
  const readings = DELIMITERS.map((delimiter) => {
    const dialect: Dialect = { delimiter, newline };
    const rows = new RowSplitter(dialect).push(head, true).filter((row) => !isBlank(row.cells));
    return { dialect, rows: rows.slice(0, HEADER_WITHIN_ROWS) };
  });
  const found = readings.flatMap(({ dialect, rows }) => {
    const header = rows.find((row) => required.every((key) => findField(row.cells, names[key]) >= 0));
    return header ? [{ dialect, header }] : [];
  });
  found.sort((a, b) => a.header.line - b.header.line || b.header.cells.length - a.header.cells.length);
  if (found.length > 0) return found[0];

  const [first] = readings.map(({ rows }) => rows[0]?.cells ?? []).sort((a, b) => b.length - a.length);
  const wanted = required.map((key) => quoted(names[key][0])).join(' and ');
  const seen = first.length > 0 ? `The first row has ${first.slice(0, 12).map(quoted).join(', ')}.` : '';
  throw new InputError(`No header row has a column named ${wanted}. ${seen} ${advice}`.trim());
}

/** Every column gets a name of its own, so that none is lost among the extra fields. */
function uniqueHeaders(cells: readonly string[]): string[] {
  const seen = new Set<string>();
  return cells.map((cell, index) => {
    const name = cell.trim();
    const unique = name && !seen.has(name) ? name : `${name || 'column'} ${index + 1}`;
    seen.add(name);
    return unique;
  });
}

async function* rawRows(source: Source, dialect: Dialect): AsyncGenerator<RawRow> {
  const splitter = new RowSplitter(dialect);
  for await (const chunk of source.chunks()) yield* splitter.push(chunk, false);
  yield* splitter.push('', true);
}

/**
 * Streams a CSV or TSV file as spreadsheets save it: any usual delimiter and line end, titles above the header,
 * empty rows and columns. A bad row is reported to the source and passed over.
 */
export async function* readTable<Key extends string>(
  source: Source,
  columns: TableColumns<Key>,
): AsyncGenerator<TableRow<Key>> {
  const { dialect, header } = findHeader(await source.head(), columns);
  const headers = uniqueHeaders(header.cells);
  const keys = new Map(
    (Object.keys(columns.names) as Key[]).map((key) => [findField(header.cells, columns.names[key]), key]),
  );
  const repeatsHeader = (cells: string[]): boolean =>
    headers.length > 1 && header.cells.every((name, index) => name === cells[index]);

  for await (const { line, cells, badQuotes } of rawRows(source, dialect)) {
    if (line <= header.line || isBlank(cells) || repeatsHeader(cells)) continue;
    if (badQuotes) {
      source.error(line, 'A quoted cell is not closed, or holds a quote that is not doubled. Row left out.');
    } else if (!isBlank(cells.slice(headers.length))) {
      const shape = `The row has ${cells.length} cells but the header has ${headers.length}`;
      source.error(line, `${shape}: quote cells that hold ${quoted(dialect.delimiter)}. Row left out.`);
    } else {
      const row: TableRow<Key> = { line, cells: {}, extra: {} };
      headers.forEach((name, index) => {
        const key = keys.get(index);
        const cell = cells[index] ?? '';
        if (key) row.cells[key] = cell;
        else if (cell || header.cells[index].trim()) row.extra[name] = cell.trim();
      });
      yield row;
    }
  }
}
