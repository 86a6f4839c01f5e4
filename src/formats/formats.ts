import type { Reader } from './draft.ts';
import type { IdentifierStyle } from './identifiers.ts';
import { extensionOf } from './input-file.ts';
import { isObject, type JsonObject, objectsIn } from './json-fields.ts';
import type { Detail } from './losses.ts';
import type { WriteContext, Writer } from './writer.ts';

/** What recognition goes by. */
export interface Glimpse {
  name: string;
  /** The file's first lines. */
  head: string;
  /** Its first objects, where it is JSON. */
  records?: JsonObject[];
}

interface Readable {
  /** The first row in the table that says yes names the format. */
  recognises(glimpse: Glimpse): boolean;
  load(): Promise<{ read: Reader }>;
}

export interface Writable {
  /** Where what is written is not just what is read. */
  label?: string;
  /** Of its one file, or `zip` where it has files for each document. */
  extension: string;
  /** The style of identifiers that the format's tools expect. JSON Lines has titles instead. */
  identifiers?: IdentifierStyle;
  /** What it has no place for. Its writer reports what else is lost. */
  lacks: readonly Detail[];
  load(): Promise<{ writer(context: WriteContext): Writer }>;
}

interface Format {
  label: string;
  read?: Readable;
  write?: Writable;
}

type Test = Readable['recognises'];

const named =
  (...extensions: string[]): Test =>
  ({ name }) =>
    extensions.includes(extensionOf(name));

const starts =
  (pattern: RegExp): Test =>
  ({ head, records }) =>
    !records && pattern.test(head);

/** Our own lines may carry any other format's fields as extras, so `mentions` rules those formats out. */
const holds =
  (test: (record: JsonObject) => boolean): Test =>
  ({ records = [] }) =>
    records.some(test) && !records.some((record) => Array.isArray(record.mentions));

const anyHas = (list: unknown, key: string): boolean => objectsIn(list).some((entry) => key in entry);
const hasTriples = (list: unknown): boolean => Array.isArray(list) && Array.isArray(list[0]);
const BOOKKEEPING: Detail[] = ['deciders', 'candidates', 'unsure', 'finished'];

/** Every format. Its file is loaded only when it is needed. */
const TABLE = {
  'label-studio': {
    label: 'Label Studio',
    read: {
      recognises: holds(
        (record) =>
          (isObject(record.data) && !('text' in record)) ||
          Object.values(record).some((list) => anyHas(list, 'labels') && anyHas(list, 'start')),
      ),
      load: () => import('./label-studio.ts'),
    },
    write: {
      extension: 'json',
      identifiers: 'wikipedia',
      lacks: [...BOOKKEEPING, 'mentionFields'],
      load: () => import('./label-studio.ts'),
    },
  },
  elevant: {
    label: 'ELEVANT',
    read: {
      recognises: holds(
        (record) => 'evaluation_span' in record || anyHas(record.labels ?? record.entity_mentions, 'span'),
      ),
      load: () => import('./elevant.ts'),
    },
  },
  prodigy: {
    label: 'Prodigy',
    read: {
      recognises: holds((record) => Array.isArray(record.spans)),
      load: () => import('./prodigy.ts'),
    },
  },
  doccano: {
    label: 'doccano',
    read: {
      recognises: holds(({ label, labels, entities }) =>
        [label, labels, entities].some((list) => hasTriples(list) || anyHas(list, 'start_offset')),
      ),
      load: () => import('./doccano.ts'),
    },
  },
  jsonl: {
    label: 'JSON Lines',
    read: { recognises: ({ records }) => records !== undefined, load: () => import('./jsonl.ts') },
    write: { extension: 'jsonl', lacks: [], load: () => import('./jsonl.ts') },
  },
  docx: {
    label: 'Word',
    read: { recognises: named('docx'), load: () => import('./docx.ts') },
  },
  markdown: {
    label: 'Markdown',
    read: { recognises: named('md', 'markdown'), load: () => import('./markdown.ts') },
  },
  brat: {
    label: 'brat',
    read: { recognises: named('ann'), load: () => import('./brat.ts') },
    write: {
      extension: 'zip',
      identifiers: 'wikipedia',
      lacks: ['deciders', 'candidates', 'finished', 'probabilities', 'documentFields', 'mentionFields'],
      load: () => import('./brat.ts'),
    },
  },
  webanno: {
    label: 'WebAnno TSV 3',
    read: { recognises: starts(/^\s*#FORMAT=WebAnno/), load: () => import('./webanno.ts') },
    write: {
      label: 'WebAnno TSV 3.3',
      extension: 'zip',
      identifiers: 'wikipedia',
      lacks: [...BOOKKEEPING, 'probabilities', 'notes', 'documentFields', 'mentionFields'],
      load: () => import('./webanno.ts'),
    },
  },
  zelda: {
    label: 'ZELDA',
    read: {
      recognises: starts(/^\s*-DOCSTART-\s*[\r\n](?:#.*\s+)?[^\t\r\n]*\t(?:O\tO|B-)/),
      load: () => import('./zelda.ts'),
    },
  },
  aida: {
    label: 'AIDA-CoNLL',
    read: { recognises: starts(/^\s*-DOCSTART-/), load: () => import('./aida.ts') },
    write: {
      extension: 'tsv',
      identifiers: 'wikipedia',
      lacks: [...BOOKKEEPING, 'probabilities', 'types', 'notes', 'documentFields', 'mentionFields'],
      load: () => import('./aida.ts'),
    },
  },
  nif: {
    label: 'NIF',
    read: {
      recognises: (glimpse) =>
        named('ttl', 'nif', 'nt', 'n3')(glimpse) ||
        starts(/^[ \t]*(?:@prefix|PREFIX|<\w+:)[^\r\n]*nlp2rdf\/ontologies\/nif-core#/m)(glimpse),
      load: () => import('./nif.ts'),
    },
    write: {
      extension: 'ttl',
      identifiers: 'dbpedia',
      lacks: ['candidates', 'unsure'],
      load: () => import('./nif.ts'),
    },
  },
  wned: {
    label: 'WNED XML',
    read: { recognises: starts(/^\s*<[\s\S]*<document\s+docName\s*=/), load: () => import('./wned.ts') },
  },
  html: {
    label: 'HTML',
    read: {
      recognises: (glimpse) =>
        named('html', 'htm', 'xhtml')(glimpse) || starts(/^\s*<(?:!doctype html|html)/i)(glimpse),
      load: () => import('./html.ts'),
    },
    write: {
      label: 'Linked HTML',
      extension: 'html',
      identifiers: 'wikipedia',
      lacks: [...BOOKKEEPING, 'notes', 'documentFields', 'mentionFields'],
      load: () => import('./linked-html.ts'),
    },
  },
  csv: {
    label: 'CSV or TSV',
    read: {
      recognises: (glimpse) =>
        named('csv', 'tsv', 'tab')(glimpse) ||
        starts(/^(?:"?text"?[,;\t]\S|[^\r\n]{0,200}[,;\t]"?text"?[,;\t\r\n])/i)(glimpse),
      load: () => import('./csv.ts'),
    },
    write: {
      label: 'CSV of mentions',
      extension: 'csv',
      identifiers: 'wikipedia',
      lacks: ['candidates', 'texts'],
      load: () => import('./csv.ts'),
    },
  },
  text: {
    label: 'Plain text',
    read: { recognises: named('txt', 'text', ''), load: () => import('./text.ts') },
  },
} satisfies Record<string, Format>;

type Table = typeof TABLE;
export type ReadFormat = keyof Table;
export type WriteFormat = {
  [Name in ReadFormat]: Table[Name] extends { write: object } ? Name : never;
}[ReadFormat];

export const FORMATS: Record<ReadFormat, Format & { read: Readable }> &
  Record<WriteFormat, { write: Writable }> = TABLE;
export const READ_FORMATS = Object.keys(TABLE) as ReadFormat[];
export const WRITE_FORMATS = READ_FORMATS.filter((name): name is WriteFormat => 'write' in TABLE[name]);

export function writtenLabel(format: WriteFormat): string {
  return FORMATS[format].write.label ?? FORMATS[format].label;
}
