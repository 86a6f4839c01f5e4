import { checkLimit } from '../limits.ts';
import type { Draft, DraftMention } from './draft.ts';
import type { Source } from './source.ts';

export interface TokenRow {
  /** B begins a mention and I continues it. */
  tag?: 'B' | 'I';
  /** The same on all rows of one mention. */
  label?: string;
  /** Reads the mention's fields, from its first row. */
  fields?(): Omit<DraftMention, 'start' | 'end'>;
}

export interface RowDialect {
  /** The id on a `-DOCSTART-` line, or on a comment that follows it. Undefined for any other line. */
  idIn(line: string): string | undefined;
  row(cells: string[]): TokenRow;
}

/** Rebuilds a text from its tokens: a space between two, and a line break between sentences. */
class RebuiltDocument {
  readonly draft: Draft & { mentions: DraftMention[] };
  private gap = '';
  private open?: { label?: string; mention: DraftMention };

  constructor(line: number, id?: string) {
    this.draft = { id, line, text: '', mentions: [], unit: 'utf-16' };
  }

  endSentence(): void {
    this.gap &&= '\n';
  }

  /** Gives false for an I that continues nothing, which then begins a mention. */
  add(token: string, { tag, label, fields }: TokenRow, line: number): boolean {
    const start = this.draft.text.length + this.gap.length;
    const end = start + token.length;
    this.draft.text += this.gap + token;
    this.gap = ' ';
    checkLimit('documentCharacters', end);
    if (tag === 'I' && this.open && this.open.label === label) {
      this.open.mention.end = end;
      return true;
    }
    this.open = tag && { label, mention: { start, end, line, ...fields?.() } };
    if (this.open) this.draft.mentions.push(this.open.mention);
    return tag !== 'I';
  }
}

/** Reads the CoNLL family: a row for each token, an empty line after a sentence, `-DOCSTART-` before a document. */
export async function* readTokenRows(source: Source, dialect: RowDialect): AsyncGenerator<Draft> {
  let document: RebuiltDocument | undefined;
  for await (const batch of source.lineBatches()) {
    for (const { line, text } of batch) {
      const row = text.trimEnd();
      // Trimming also drops the byte order marks inside files that were joined together.
      if (row.trimStart().startsWith('-DOCSTART-')) {
        if (document) yield document.draft;
        document = new RebuiltDocument(line, dialect.idIn(row.trim()));
      } else if (!row) {
        document?.endSentence();
      } else {
        document ??= new RebuiltDocument(line);
        const { draft } = document;
        const id = draft.text || draft.id !== undefined ? undefined : dialect.idIn(row);
        if (id === undefined) addRow(document, row, line);
        else draft.id = id;
      }
    }
  }
  if (document) yield document.draft;

  function addRow(to: RebuiltDocument, text: string, line: number): void {
    if (!text.includes('\t')) return void to.add(text.trim(), {}, line);
    const cells = text.split('\t').map((cell) => cell.trim());
    const row = source.attempt(line, () => dialect.row(cells)) ?? {};
    if (!to.add(cells[0], row, line)) source.warn(line, 'An I continues no mention. Read as a B.');
  }
}
