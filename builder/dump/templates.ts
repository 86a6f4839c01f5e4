/** What a page's templates and files say, beside its running text. */
export interface Expansion {
  text: string;
  /** Captions and template values that hold links, as wikitext. */
  asides: string[];
  description?: string;
  infobox?: string;
  disambiguation: boolean;
}

/** An open `{{` or `[[`, with its content so far cut at each `|`. */
interface Frame {
  template: boolean;
  parts: string[];
}

/** MediaWiki's own limit is of this order. It also bounds how often any text is copied. */
const MAX_DEPTH = 40;
const OUTSIDE = /\{\{|\[\[(?= ?(?:file|image) ?:)/gi;
const INSIDE = /\{\{|\}\}|\[\[|\]\]|\|/g;
const FILE = /^ ?(?:file|image) ?:/i;
const NAMED = /^[^=[<]*=/;
/** "1=" names the first unnamed value. */
const NUMBERED = /^\s*\d\s*=/;
const DISAMBIGUATION =
  /^(?:(?!italic)(?:[a-z -]+ )?disambiguation(?: cleanup)?|disambig|disamb|dab|hndis|geodis|numberdis|mil-unit-dis|set index(?: article)?|sia|shipindex|ship index|surname|given name)$/;
const INFOBOX = /^infobox (.+)|^(?:automatic )?(taxobox|speciesbox|chembox|drugbox)$/;

/** Templates that stand for words of a sentence, by name, given their unnamed values. */
const INLINE: [RegExp, (values: string[]) => string | undefined][] = [
  [/^(?:lang|langx|transl|transliteration|sort)$/, (values) => values.at(-1)],
  [/^(?:nowrap|nobr|small|big|em|abbr|nihongo|sic|ill|interlanguage link|lang-[a-z-]+)$/, ([text]) => text],
  [/^(?:convert|cvt)$/, (values) => values.slice(0, 2).join(' ')],
  [/^(?:flag|flagcountry)$/, ([country]) => country && `[[${country}]]`],
  [/^sortname$/, ([first, last, title]) => last && `[[${title || `${first} ${last}`}|${first} ${last}]]`],
  [/^(?:ndash|snd|spaced ndash)$/, () => ' – '],
  [/^mdash$/, () => '—'],
  [/^nbsp$/, () => ' '],
  [/^'$/, () => '&#39;'],
  [/^'s$/, () => '&#39;s'],
];

/** Takes templates and files out of wikitext, innermost first. */
export function expandTemplates(text: string): Expansion {
  const page: Expansion = { text: '', asides: [], disambiguation: false };
  const open: Frame[] = [];
  const append = (piece: string): void => {
    const parts = open.at(-1)?.parts;
    if (parts) parts[parts.length - 1] += piece;
    else page.text += piece;
  };
  const abandon = (): void => append((open.pop() as Frame).parts.join('|'));

  let at = 0;
  for (;;) {
    const marks = open.length > 0 ? INSIDE : OUTSIDE;
    marks.lastIndex = at;
    const match = marks.exec(text);
    append(text.slice(at, match?.index));
    if (!match) break;
    at = marks.lastIndex;
    const mark = match[0];
    if (mark === '|') open[open.length - 1].parts.push('');
    else if (mark === '{{' || mark === '[[') {
      if (open.length < MAX_DEPTH) open.push({ template: mark === '{{', parts: [''] });
    } else if (mark === ']]') {
      if (!open[open.length - 1].template) append(closeLink((open.pop() as Frame).parts, page));
    } else if (open.some((frame) => frame.template)) {
      while (!open[open.length - 1].template) abandon();
      append(closeTemplate((open.pop() as Frame).parts, page));
    }
  }
  while (open.length > 0) abandon();
  return page;
}

function closeLink(parts: string[], page: Expansion): string {
  if (!FILE.test(parts[0])) return `[[${parts.join('|')}]]`;
  keepLinked(parts.slice(1), page);
  return '';
}

function closeTemplate([head, ...values]: string[], page: Expansion): string {
  const name = head
    .replace(/[\s_]+/g, ' ')
    .trim()
    .toLowerCase()
    .replace(/^template:/, '');
  const unnamed = values.map((value) => value.replace(NUMBERED, '')).filter((value) => !NAMED.test(value));
  const inline = INLINE.find(([names]) => names.test(name));
  if (inline) return inline[1](unnamed) ?? '';

  if (name === 'short description') page.description ??= unnamed[0] ?? values[0]?.replace(NAMED, '');
  if (DISAMBIGUATION.test(name)) page.disambiguation = true;
  const infobox = INFOBOX.exec(name);
  if (infobox) page.infobox ??= infobox[1] ?? infobox[2];
  // A citation's links are to publishers, and say nothing of the page's subject.
  if (!/^cit(?:e|ation)\b/.test(name)) keepLinked(values, page);
  return '';
}

function keepLinked(values: string[], page: Expansion): void {
  for (const value of values) if (value.includes('[[')) page.asides.push(value.replace(NAMED, ''));
}
