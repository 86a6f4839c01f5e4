import { inBatches } from './batches.ts';
import type { CandidateRecord, DocumentRecord, MentionRecord } from './formats/document.ts';
import { InputError } from './input-error.ts';
import { type LinkSettings, linkRecords } from './link-records.ts';
import { type BackendName, type Entity, type Linker, MODEL_NAMES } from './linker/types.ts';
import { Offsets } from './text/offsets.ts';
import { isWithin, type Span } from './text/span.ts';

/** A text, whose mentions are to be found, or a document, which may give them. Offsets are code points. */
export type LinkInput = string | (Omit<DocumentRecord, 'id'> & { id?: string });

export interface LinkedMentionRecord extends MentionRecord {
  /** Null is "not in the knowledge base". */
  title: string | null;
  probability: number;
  /** Best first. */
  candidates: CandidateRecord[];
}

export interface LinkedRecord extends DocumentRecord {
  mentions: LinkedMentionRecord[];
}

/** What `openLinker` gives. */
export interface Referent {
  /** What runs the models. */
  readonly backend: BackendName;
  link(input: LinkInput, settings?: LinkSettings): Promise<LinkedRecord>;
  /** Links any number of documents in batches, and gives them back in their order. */
  linkAll(
    inputs: Iterable<LinkInput> | AsyncIterable<LinkInput>,
    settings?: LinkSettings,
  ): AsyncGenerator<LinkedRecord>;
  /** Finds mentions without linking them. */
  detect(text: string, settings?: Pick<LinkSettings, 'commonNouns'>): Promise<Span[]>;
  /** Entities for a name as far as it has been typed, the obvious one first. */
  search(query: string, limit?: number): Promise<Entity[]>;
}

function checked(input: LinkInput, number: number): DocumentRecord {
  const document = typeof input === 'string' ? { text: input } : input;
  if (typeof document?.text !== 'string')
    throw new InputError('A document is a string, or an object with a "text".');
  const { id = String(number), text, mentions = [] } = document;
  const { length } = new Offsets(text);
  for (const { start, end } of mentions) {
    if (isWithin({ start, end }, length)) continue;
    throw new InputError(`${start}–${end} is no span of document ${id}, which has ${length} code points.`);
  }
  return { ...document, id };
}

export function referentOf(engine: Linker & { backend: { name: BackendName } }): Referent {
  const link = (batch: DocumentRecord[], settings: LinkSettings = {}): Promise<LinkedRecord[]> => {
    if (settings.model && !MODEL_NAMES.includes(settings.model)) {
      throw new InputError(`There is no model "${settings.model}". Choose from ${MODEL_NAMES.join(', ')}.`);
    }
    return linkRecords(engine, batch, settings) as Promise<LinkedRecord[]>;
  };
  async function* allChecked(
    inputs: Iterable<LinkInput> | AsyncIterable<LinkInput>,
  ): AsyncGenerator<DocumentRecord> {
    let count = 0;
    for await (const input of inputs) yield checked(input, ++count);
  }
  return {
    backend: engine.backend.name,
    link: async (input, settings) => (await link([checked(input, 1)], settings))[0],
    async *linkAll(inputs, settings) {
      for await (const batch of inBatches(allChecked(inputs))) yield* await link(batch, settings);
    },
    async detect(input, settings) {
      const { text } = checked(input, 1);
      const offsets = new Offsets(text);
      return (await engine.detect(text, settings)).map(({ start, end }) =>
        offsets.spanToCodePoints({ start, end }),
      );
    },
    search: (query, limit) => engine.search(query, limit),
  };
}
