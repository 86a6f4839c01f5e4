import { SaxesParser } from 'saxes';
import { InputError } from '../input-error.ts';
import { checkLimit } from '../limits.ts';
import type { Draft } from './draft.ts';
import { memoryFile, stemOf } from './input-file.ts';
import { Source } from './source.ts';
import { unpack } from './zip.ts';

/** The body, then the notes. Word on the web numbers the body's file. */
const PARTS = [/^word\/document\d*\.xml$/, /^word\/footnotes\.xml$/, /^word\/endnotes\.xml$/];
/** Tracked deletions, the second copy of a text box, and paragraph settings, whose tab stops are no tabs. */
const UNSEEN = ['w:del', 'w:moveFrom', 'mc:Fallback', 'w:pPr'];
const CHARACTERS = new Map([
  ['w:tab', '\t'],
  ['w:br', '\n'],
  ['w:cr', '\n'],
  ['w:noBreakHyphen', '-'],
]);

async function textOfPart(xml: Uint8Array): Promise<string> {
  const parser = new SaxesParser();
  const open: { name: string; isUnseen: boolean }[] = [];
  let text = '';
  parser.on('opentag', ({ name }) => {
    const isUnseen = open.at(-1)?.isUnseen || UNSEEN.includes(name);
    checkLimit('nesting', open.push({ name, isUnseen }));
    if (!isUnseen) text += CHARACTERS.get(name) ?? '';
  });
  parser.on('text', (content) => {
    const element = open.at(-1);
    if (element?.name === 'w:t' && !element.isUnseen) text += content;
  });
  parser.on('closetag', ({ name }) => {
    if (!open.pop()?.isUnseen && name === 'w:p') text += '\n';
  });
  parser.on('error', ({ message }) => {
    throw new InputError(`The Word file is damaged (${message}). Open it in Word and save it again.`);
  });
  for await (const chunk of new Source(memoryFile('', xml), () => {}).chunks()) {
    parser.write(chunk);
    checkLimit('documentCharacters', text.length);
  }
  parser.close();
  return text.trim();
}

/** A paragraph is a line. Headers, footers and comments are not read. */
export async function* read(source: Source): AsyncGenerator<Draft> {
  const files = unpack(await source.bytes(), (name) => PARTS.some((part) => part.test(name)));
  const parts = PARTS.map((part) => files.find(([name]) => part.test(name))?.[1]);
  if (!parts[0]) throw new InputError('Not a Word file: it has no word/document.xml.');
  const texts = await Promise.all(parts.map((part) => part && textOfPart(part)));
  yield { id: stemOf(source.file), text: texts.filter(Boolean).join('\n\n') };
}
