import type { DocumentRecord } from '../../src/formats/document.ts';
import type { Random } from '../../src/random.ts';
import { Offsets } from '../../src/text/offsets.ts';
import type { Line } from '../dump/wikitext.ts';

/** A passage ends with the line that takes it past this many links. */
const PASSAGE_LINKS = 32;
/** A list's items are unrelated, so each is a document, and a page may give more of them. */
const ITEM_LINKS = 120;
const SENTENCE_WORDS = 10;

/** Linked sentences, from the top of the page or from some way down, as training documents. */
export function heldOutDocuments(title: string, lines: readonly Line[], random: Random): DocumentRecord[] {
  const sentences = lines.filter(isSentence);
  const prose = sentences.filter((line) => line.kind === 'prose');
  if (prose.length === 0) {
    return upTo(sentences, ITEM_LINKS).map((line, i) => documentOf(`${title} ${i + 1}`, [line]));
  }
  const first = random() < 0.6 ? 0 : Math.floor((random() * prose.length) / 2);
  return [documentOf(title, upTo(prose.slice(first), PASSAGE_LINKS))];
}

function isSentence({ kind, text, links }: Line): boolean {
  if (kind === 'heading' || links.length === 0) return false;
  const linked = links.reduce((sum, { start, end }) => sum + text.slice(start, end).split(' ').length, 0);
  return !text.includes(' ; ') && text.split(' ').length - linked >= SENTENCE_WORDS;
}

function upTo(lines: readonly Line[], links: number): Line[] {
  let left = links;
  return lines.filter((line) => {
    const room = left > 0;
    left -= line.links.length;
    return room;
  });
}

function documentOf(id: string, lines: readonly Line[]): DocumentRecord {
  const text = lines.map((line) => line.text).join('\n');
  const offsets = new Offsets(text);
  let at = 0;
  const mentions = lines.flatMap((line) => {
    const shift = at;
    at += line.text.length + 1;
    return line.links.map(({ start, end, target }) =>
      offsets.spanToCodePoints({ start: start + shift, end: end + shift, title: target }),
    );
  });
  return { id, text, mentions };
}
