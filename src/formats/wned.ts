import { SaxesParser } from 'saxes';
import { InputError } from '../input-error.ts';
import { checkLimit } from '../limits.ts';
import { normaliseTitle } from '../text/titles.ts';
import { quoted } from '../text/wording.ts';
import type { Draft, DraftMention, ReadContext } from './draft.ts';
import type { Source } from './source.ts';

interface Listed {
  id: string;
  line: number;
  mentions: DraftMention[];
}

function mentionOf(
  { mention, wikiName = '', offset, length }: Record<string, string | undefined>,
  line: number,
): DraftMention {
  const start = Number(offset?.trim() || Number.NaN);
  const title = normaliseTitle(wikiName);
  return {
    start,
    end: start + Number(length),
    line,
    quote: mention,
    title: title === 'NIL' ? null : title || undefined,
  };
}

/** Calls back with each document element as it closes. */
function listingParser(source: Source, onDocument: (document: Listed) => void): SaxesParser {
  const parser = new SaxesParser({ position: true });
  let document: Listed | undefined;
  let annotation = { line: 0, fields: {} as Record<string, string> };
  let content = '';
  let depth = 0;
  let faults = 0;
  parser.on('opentag', ({ name, attributes }) => {
    checkLimit('nesting', ++depth);
    content = '';
    if (name === 'document') document = { id: String(attributes.docName), line: parser.line, mentions: [] };
    if (name === 'annotation') annotation = { line: parser.line, fields: {} };
  });
  for (const event of ['text', 'cdata'] as const) {
    parser.on(event, (text) => {
      content += text;
    });
  }
  parser.on('closetag', ({ name }) => {
    depth--;
    if (name === 'annotation') document?.mentions.push(mentionOf(annotation.fields, annotation.line));
    else if (name === 'document' && document) onDocument(document);
    else annotation.fields[name] = content;
  });
  parser.on('error', ({ message }) => {
    source.error(parser.line, `Not valid XML: ${message.replace(/^\d+:\d+: /, '')}`);
    if (++faults === 20) throw new InputError('Too many faults to be XML. The rest is left out.');
  });
  return parser as SaxesParser;
}

async function* listedDocuments(source: Source): AsyncGenerator<Listed> {
  const closed: Listed[] = [];
  const parser = listingParser(source, (document) => closed.push(document));
  for await (const chunk of source.chunks()) {
    parser.write(chunk);
    yield* closed.splice(0);
  }
  parser.close();
}

/** The XML lists the spans. Each text is a file in `RawText/`, or beside the XML. */
export async function* read(source: Source, { neighbour }: ReadContext): AsyncGenerator<Draft> {
  for await (const { id, line, mentions } of listedDocuments(source)) {
    // A name with a path in it could reach any file on the disk.
    const file = /[/\\]/.test(id) ? undefined : neighbour(`RawText/${id}`, id);
    const text = await file
      ?.text('documentCharacters')
      .catch((error: unknown) => file.reportInput(undefined, error));
    if (!file) source.error(line, `The text ${quoted(`RawText/${id}`)} is missing. Document left out.`);
    if (text !== undefined) yield { id, line, text, mentions };
  }
}
