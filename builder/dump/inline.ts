import { decodeHTMLStrict } from 'entities';
import type { Span } from '../../src/text/span.ts';
import { bareTitle, normaliseTitle } from '../../src/text/titles.ts';

export interface Link extends Span {
  target: string;
}

export interface Inline {
  text: string;
  links: Link[];
  bold: Span[];
  categories: string[];
}

const WIKILINK = /\[\[([^[\]|]*)(?:\|((?:[^[\]]|\[[^[\]]*\])*))?\]\]([a-z]*)/;
const EXTERNAL_LINK = /\[(?:https?:|ftp:)?\/\/[^\s[\]]*(?:\s([^[\]]*))?\]/;
const FORMATTING = /'{2,}|<\/?[a-zA-Z][a-zA-Z0-9]*(?:[\s/][^<>]*)?>|__[A-Z]+__|\[\[|\]\]/;
const MARKUP = new RegExp(`${WIKILINK.source}|${EXTERNAL_LINK.source}|${FORMATTING.source}`, 'g');
const ANY_FORMATTING = new RegExp(FORMATTING, 'g');
const BREAK = /^<\/?(?:br|p|div|li|td|th|tr)\b/i;
const ODD_SPACE = /\s\s+|[^\S ]/g;

const OTHER_NAMESPACE =
  /^(?:(?:user|wikipedia|file|image|mediawiki|template|help|category|portal|draft|module|book)(?:[ _]talk)?|talk|wp|mos|special|media|wikt|wiktionary|wikisource|wikiquote|wikibooks|wikinews|wikivoyage|wikiversity|wikispecies|species|commons|meta|wikidata|doi|[bcdmnqsvw]) ?:(?! )/i;
/** Lower case only, since "CSI: Miami" and "Ys: The Oath" are articles. */
const OTHER_LANGUAGE = /^(?:[a-z]{2,3}(?:-[a-z]+){0,2}|simple):/;
const CATEGORY = /^category ?:/i;

/** Turns one line of wikitext, already free of templates, into plain text with its links. */
export function parseInline(source: string): Inline {
  const line: Inline = { text: '', links: [], bold: [], categories: [] };
  const text = new PlainText();
  let boldStart = -1;
  let at = 0;
  MARKUP.lastIndex = 0;
  for (let match = MARKUP.exec(source); match; match = MARKUP.exec(source)) {
    text.add(source.slice(at, match.index));
    at = MARKUP.lastIndex;
    const mark = match[0];
    if (match[1] !== undefined) addLink(line, text, match[1].trim(), match[2], match[3]);
    else if (match[4]) text.add(unformatted(match[4]));
    else if (BREAK.test(mark)) text.add(' ');
    else if (mark.startsWith("'''")) {
      if (mark.length === 4) text.add("'");
      if (boldStart >= 0) line.bold.push({ start: boldStart, end: text.value.length });
      boldStart = boldStart < 0 ? text.value.length : -1;
    }
  }
  text.add(source.slice(at));
  line.text = text.value;
  return line;
}

function addLink(
  line: Inline,
  text: PlainText,
  written: string,
  label: string | undefined,
  trail: string,
): void {
  const page = written.startsWith(':') ? written.slice(1) : written;
  const prefixed = page.includes(':');
  const foreign = prefixed && OTHER_LANGUAGE.test(page);
  if (prefixed && page === written && (foreign || CATEGORY.test(page))) {
    // Without a leading colon these classify the page, and show nothing.
    if (!foreign) line.categories.push(targetOf(page.replace(CATEGORY, '')));
    text.add(trail);
    return;
  }
  const shown = label === undefined ? page : label === '' ? bareTitle(page) : unformatted(label);
  const start = text.add(shown + trail);
  if (foreign || (prefixed && OTHER_NAMESPACE.test(page))) return;
  const target = targetOf(page);
  const end = text.value.length;
  if (target && end > start) line.links.push({ start, end, target });
}

/** Empty for a link to a section of the same page, or one that no page could have. */
function targetOf(page: string): string {
  const title = decoded(page).split('#', 1)[0];
  return /[<>{}]/.test(title) ? '' : normaliseTitle(title);
}

function unformatted(label: string): string {
  return label.replace(ANY_FORMATTING, (mark) => (BREAK.test(mark) ? ' ' : ''));
}

function decoded(text: string): string {
  return text.includes('&') ? decodeHTMLStrict(text) : text;
}

/** Text that grows by pieces, with single spaces inside and none at its ends. */
class PlainText {
  value = '';
  private spaceOwed = false;

  /** Returns the offset of the piece's first visible character. */
  add(piece: string): number {
    const spaced = decoded(piece).replace(ODD_SPACE, ' ');
    const visible = spaced.trim();
    this.spaceOwed ||= spaced.startsWith(' ');
    if (!visible) return this.value.length;
    if (this.spaceOwed && this.value) this.value += ' ';
    this.value += visible;
    this.spaceOwed = spaced.endsWith(' ');
    return this.value.length - visible.length;
  }
}
