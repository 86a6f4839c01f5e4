import { InputError } from '../input-error.ts';
import { slicer } from '../text/offsets.ts';
import {
  type DocumentRecord,
  hasAnswer,
  isSuggestion,
  type MentionRecord,
  withoutAnswer,
} from './document.ts';
import { FORMATS, WRITE_FORMATS, type Writable, type WriteFormat } from './formats.ts';
import type { IdentifierStyle } from './identifiers.ts';
import { Losses } from './losses.ts';
import type { Piece } from './writer.ts';

export interface WriteOptions {
  format: WriteFormat;
  /** The default is the style that the format's tools expect. */
  identifiers?: IdentifierStyle;
  /** Takes only the documents that are marked as finished. */
  finishedOnly?: boolean;
  /** Leaves out the links that a model suggested. Their spans stay, undecided. */
  decisionsOnly?: boolean;
}

export interface WriteSummary {
  documents: number;
  mentions: number;
  /** Of the mentions, those whose link is a model's. Every format marks them as such. */
  suggestions: number;
  /** Of the mentions given, those with neither a link nor NIL. */
  undecided: number;
  /** What the format could not hold, a sentence each. */
  losses: string[];
}

export type Documents = Iterable<DocumentRecord> | AsyncIterable<DocumentRecord>;

/** Streams documents as a format's text. Once the pieces are read, `summary` tells what was written and lost. */
export function writePieces(
  documents: Documents,
  options: WriteOptions,
): { pieces: AsyncGenerator<Piece>; summary(): WriteSummary } {
  if (!WRITE_FORMATS.includes(options.format)) {
    throw new InputError(`"${options.format}" cannot be written. Choose from ${WRITE_FORMATS.join(', ')}.`);
  }
  const format = FORMATS[options.format].write;
  const identifiers = options.identifiers ?? format.identifiers ?? 'wikipedia';
  const losses = new Losses();
  const written = { documents: 0, mentions: 0, suggestions: 0, undecided: 0 };

  function prepared(given: DocumentRecord): DocumentRecord {
    const chosen = options.decisionsOnly ? withoutAnswers(given, isSuggestion) : given;
    losses.addDetails(chosen, format.lacks);
    const document = fitted(chosen, format);
    const { mentions = [] } = document;
    if (format.identifiers) countOtherStyles(mentions, identifiers, losses);
    written.documents++;
    written.undecided += mentions.filter((mention) => !hasAnswer(mention)).length;
    written.mentions += mentions.length;
    written.suggestions += mentions.filter(isSuggestion).length;
    return document;
  }

  async function* pieces(): AsyncGenerator<Piece> {
    const writer = (await format.load()).writer({ identifiers, losses });
    yield* asPieces(writer.start?.());
    for await (const document of documents) {
      if (document.finished || !options.finishedOnly) yield* asPieces(writer.document(prepared(document)));
    }
    yield* asPieces(writer.end?.());
  }

  return {
    pieces: pieces(),
    summary: () => ({
      ...written,
      mentions: written.mentions - losses.mentionsLeftOut,
      losses: losses.describe(),
    }),
  };
}

function asPieces(output: string | Piece[] = []): Piece[] {
  return typeof output === 'string' ? [{ text: output }] : output;
}

function withoutAnswers(document: DocumentRecord, test: (mention: MentionRecord) => unknown): DocumentRecord {
  const mentions = document.mentions?.map((mention) => (test(mention) ? withoutAnswer(mention) : mention));
  return { ...document, mentions };
}

/** A guess must not pass for a decision where the format cannot say "unsure". */
function fitted(document: DocumentRecord, { lacks }: Writable): DocumentRecord {
  return withFreshQuotes(
    lacks.includes('unsure') ? withoutAnswers(document, ({ unsure }) => unsure) : document,
  );
}

/** A mention's extra `text` field quotes it, and would be false after an edit. */
function withFreshQuotes(document: DocumentRecord): DocumentRecord {
  const isQuoted = ({ extra }: MentionRecord): boolean => typeof extra?.text === 'string';
  if (!document.mentions?.some(isQuoted)) return document;
  const textOf = slicer(document.text);
  const mentions = document.mentions.map((mention) =>
    isQuoted(mention) ? { ...mention, extra: { ...mention.extra, text: textOf(mention) } } : mention,
  );
  return { ...document, mentions };
}

function countOtherStyles(mentions: readonly MentionRecord[], style: IdentifierStyle, losses: Losses): void {
  const links = mentions.filter(
    (mention) => hasAnswer(mention) && mention.title !== null && !mention.namespace,
  );
  if (style === 'wikidata') losses.add('noQid', links.filter(({ qid }) => !qid).length);
  else losses.add('noTitle', links.filter(({ title }) => !title).length);
}

/** Named pieces as the bytes of a zip, a file at a time. */
export async function* zipPieces(pieces: AsyncIterable<Piece>): AsyncGenerator<Uint8Array> {
  const { Zip, ZipDeflate, strToU8 } = await import('fflate');
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  for await (const { name = '', text } of pieces) {
    const file = new ZipDeflate(name, { level: 2 });
    zip.add(file);
    file.push(strToU8(text), true);
    yield* ready.splice(0);
  }
  zip.end();
  yield* ready;
}

/** A whole export as one file: the format's own, or a zip where it has files for each document. */
export async function writeDocuments(
  documents: Documents,
  options: WriteOptions,
): Promise<WriteSummary & { blob: Blob }> {
  const { pieces, summary } = writePieces(documents, options);
  const parts: BlobPart[] = [];
  if (FORMATS[options.format].write.extension === 'zip') {
    for await (const bytes of zipPieces(pieces)) parts.push(bytes as Uint8Array<ArrayBuffer>);
  } else {
    for await (const { text } of pieces) parts.push(text);
  }
  return { ...summary(), blob: new Blob(parts) };
}
