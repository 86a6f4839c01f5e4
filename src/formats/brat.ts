import { InputError } from '../input-error.ts';
import { Offsets, slicer } from '../text/offsets.ts';
import { normaliseTitle } from '../text/titles.ts';
import { counted, quoted } from '../text/wording.ts';
import { type DocumentRecord, hasAnswer, isSuggestion } from './document.ts';
import { type Draft, type DraftMention, foreignLink, type ReadContext } from './draft.ts';
import { entityIri, IRI_PREFIXES, parseIdentifier, percentDecode, titleFromPath } from './identifiers.ts';
import { extensionOf, stemOf } from './input-file.ts';
import { UniqueNames } from './names.ts';
import { oneLine, type Placed, placed, trimmed } from './placed.ts';
import type { Source } from './source.ts';
import type { Piece, WriteContext, Writer } from './writer.ts';

/** Every span needs a type. This one stands for none. */
const NO_TYPE = 'Entity';

interface Row {
  line: number;
  id: string;
  fields: string[];
  tail?: string;
}

export async function* read(source: Source, { neighbour }: ReadContext): AsyncGenerator<Draft> {
  const stem = stemOf(source.file);
  const isStandoff = extensionOf(source.file.name) !== 'txt';
  const otherName = `${stem.slice(stem.lastIndexOf('/') + 1)}.${isStandoff ? 'txt' : 'ann'}`;
  const other = neighbour(
    otherName,
    otherName.replace(/\w+$/, (extension) => extension.toUpperCase()),
  );
  if (!other)
    throw new InputError(`brat keeps a document in two files, and ${quoted(otherName)} is missing.`);
  const [standoff, plain] = isStandoff ? [source, other] : [other, source];
  const text = await plain.text('documentCharacters');
  const rows: Row[] = [];
  for await (const { line, text: row } of standoff.lines()) {
    const [id, fields = '', ...tail] = row.split('\t');
    if (row.trim())
      rows.push({
        line,
        id: id.trim(),
        fields: fields.trim().split(/ +/),
        tail: tail.join('\t').trim() || undefined,
      });
  }
  yield { id: percentDecode(stem), text, mentions: readRows(rows, text, standoff) };
}

function readRows(rows: Row[], text: string, source: Source): DraftMention[] {
  const textOf = slicer(text);
  const isBlank = (start: number, end: number): boolean => !textOf({ start, end }).trim();
  const spans = new Map<string, DraftMention>();
  const mentions = rows
    .filter(({ id }) => id.startsWith('T'))
    .flatMap((row) => {
      const mention = source.attempt(row.line, () => readSpan(row, isBlank, source));
      if (mention) spans.set(row.id, mention);
      return mention ?? [];
    });
  const unread: Row[] = [];
  for (const row of rows.filter(({ id }) => !id.startsWith('T'))) {
    const target = row.fields[1] ?? '';
    const mention = spans.get(target);
    if (!/^[NAM#ER*]/.test(row.id) || !target)
      source.error(row.line, 'Not a line of brat standoff. Left out.');
    else if (/^[ER*]/.test(row.id) || /^[ER]/.test(target)) unread.push(row);
    else if (mention) attach(mention, row, source);
    else source.error(row.line, `There is no span ${quoted(target)}. Line left out.`);
  }
  if (unread.length > 0)
    source.warn(unread[0].line, `${counted(unread.length, 'line')} on events and relations left out.`);
  return mentions;
}

function readSpan(row: Row, isBlank: (start: number, end: number) => boolean, source: Source): DraftMention {
  const [type, ...rest] = row.fields;
  if (!/^\d+ \d+(?:;\d+ \d+)*$/.test(rest.join(' '))) {
    throw new InputError('A span is an id, a tab, then its type, start and end. Line left out.');
  }
  const ends = rest.join(' ').split(/[ ;]/).map(Number);
  // brat cuts a span into fragments at each line break, which is no real gap.
  const hasGap = ends.some((at, i) => i % 2 === 1 && i + 1 < ends.length && !isBlank(at, ends[i + 1]));
  if (hasGap) source.warn(row.line, 'The span is in fragments. Read as one, with the words between them.');
  const [start, end] = [ends.reduce((a, b) => Math.min(a, b)), ends.reduce((a, b) => Math.max(a, b))];
  return {
    start,
    end,
    line: row.line,
    quote: hasGap ? undefined : row.tail,
    type: type === NO_TYPE ? undefined : type,
  };
}

/** A link, note or attribute of a span. */
function attach(mention: DraftMention, { line, id, fields, tail }: Row, source: Source): void {
  const [name, , value] = fields;
  const { extra, ...known } = ((): Partial<DraftMention> => {
    if (id.startsWith('N')) return readReference(value ?? '', tail, source, line);
    if (id.startsWith('#')) return { note: [mention.note, tail].filter(Boolean).join(' ') || undefined };
    if (name === 'Suggested') return { decided: { by: 'model', how: 'model' } };
    return name === 'Unsure' ? { unsure: true } : { extra: { [name]: value ?? true } };
  })();
  if (known.title && mention.title && known.title !== mention.title) {
    source.warn(line, `The span has two links. ${quoted(mention.title)} gives way to this one.`);
  }
  Object.assign(mention, known, extra && { extra: { ...mention.extra, ...extra } });
}

function readReference(
  reference: string,
  label: string | undefined,
  source: Source,
  line: number,
): Partial<DraftMention> {
  const [, database = '', id = ''] = /^([^:]*):(.+)$/.exec(reference) ?? [];
  if (database === 'NIL' || id === 'NIL') return { title: null };
  if (/^(?:en)?(?:wiki|wikipedia|dbpedia)$/i.test(database)) {
    // brat's own Wikipedia database goes by page id, and has the title as its label.
    const isPageId = /^\d+$/.test(id) && label !== id;
    if (!isPageId) return { title: titleFromPath(id) };
    if (label) return { title: normaliseTitle(label), extra: { wikipediaId: id } };
  }
  const identity = parseIdentifier(id) ?? parseIdentifier(reference);
  if (identity) return identity.namespace && label ? { ...identity, title: label } : identity;
  return foreignLink(reference, source, line);
}

function referenceTo(mention: Placed, { identifiers }: WriteContext): string {
  const iri = entityIri(mention, identifiers);
  if (!iri) return 'NIL:NIL\tNIL';
  const [database, prefix] = Object.entries(IRI_PREFIXES).find(([, start]) => iri.startsWith(start)) ?? [
    'Own',
    '',
  ];
  // "NIL" is also the title of an article.
  const id = iri.slice(prefix.length).replace(/^NIL$/, '%4EIL');
  return `${database}:${id}\t${oneLine(mention.title ?? id)}`;
}

/** A span's lines as fragments, since its words must stand on one line of the .ann file. */
function fragments({ start, words }: Placed): string {
  const offsets = new Offsets(words);
  const lines = [...words.matchAll(/[^\r\n]+/g)];
  const ends = lines.map(({ index, 0: line }) =>
    [index, index + line.length].map((at) => start + offsets.toCodePoints(at)),
  );
  return `${ends.map((pair) => pair.join(' ')).join(';')}\t${lines.map(([line]) => line).join(' ')}`;
}

function standoffOf(document: DocumentRecord, context: WriteContext, types: Set<string>): string {
  const rows = trimmed(placed(document), context.losses).flatMap((mention, index) => {
    const n = index + 1;
    const type = mention.type?.replace(/[^\w-]/gu, '_') || NO_TYPE;
    if (mention.type && type !== mention.type) context.losses.add('typeNames');
    types.add(type);
    return [
      `T${n}\t${type} ${fragments(mention)}`,
      hasAnswer(mention) && `N${n}\tReference T${n} ${referenceTo(mention, context)}`,
      isSuggestion(mention) && `A${2 * n - 1}\tSuggested T${n}`,
      mention.unsure && `A${2 * n}\tUnsure T${n}`,
      mention.note && `#${n}\tAnnotatorNotes T${n}\t${oneLine(mention.note)}`,
    ];
  });
  return rows.map((row) => (row ? `${row}\n` : '')).join('');
}

/** What brat needs in order to show the types, attributes and links. */
function configuration(types: Set<string>): Piece[] {
  const attributes = ['Suggested\tArg:<ENTITY>', 'Unsure\tArg:<ENTITY>'];
  const annotation = ['[entities]', ...types, '[relations]', '[events]', '[attributes]', ...attributes];
  const databases = Object.entries(IRI_PREFIXES).map(
    ([name, url]) => `${name}\t<URL>:${url}, <URLBASE>:${url}%s`,
  );
  return [
    { name: 'annotation.conf', text: `${annotation.join('\n')}\n` },
    { name: 'tools.conf', text: `[normalization]\n${databases.join('\n')}\n` },
  ];
}

export function writer(context: WriteContext): Writer {
  const names = new UniqueNames(context.losses);
  const types = new Set([NO_TYPE]);
  return {
    document(document) {
      const name = names.takeForFile(document.id);
      return [
        { name: `${name}.txt`, text: document.text },
        { name: `${name}.ann`, text: standoffOf(document, context, types) },
      ];
    },
    end: () => configuration(types),
  };
}
