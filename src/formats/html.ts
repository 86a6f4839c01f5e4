import { Parser } from 'htmlparser2';
import { checkLimit } from '../limits.ts';
import type { Draft } from './draft.ts';
import { stemOf } from './input-file.ts';
import type { Source } from './source.ts';

const names = (list: string): Set<string> => new Set(list.split(' '));
const UNSEEN = names('script style template noscript title svg iframe object select datalist');
const PARAGRAPHS = names(
  'p h1 h2 h3 h4 h5 h6 blockquote pre ul ol dl table hr section article header footer main nav aside figure',
);
const LINES = names('br div li dt dd tr caption figcaption address summary details form');
const CELLS = names('td th');
/** In order of strength: where several separators meet, the strongest stands for all. */
const SEPARATORS = ['', ' ', '\t', '\n', '\n\n'];

function strengthOf(tag: string): number {
  return [CELLS, LINES, PARAGRAPHS].reduce((found, tags, index) => (tags.has(tag) ? index + 2 : found), 0);
}

/** The text that a browser would show, with an empty line between paragraphs. */
export function textOfHtml(html: string): { text: string; title: string } {
  const open: { name: string; isUnseen: boolean; keepsSpaces: boolean }[] = [];
  let text = '';
  let title = '';
  let separator = 0;
  const add = (words: string): void => {
    if (!words) return;
    text += (text && SEPARATORS[separator]) + words;
    separator = 0;
    checkLimit('documentCharacters', text.length);
  };
  const separate = (strength: number): void => {
    separator = Math.max(separator, strength);
  };
  const parser = new Parser({
    onopentag(name, attributes) {
      const { isUnseen = false, keepsSpaces = false } = open.at(-1) ?? {};
      const isHidden =
        UNSEEN.has(name) || 'hidden' in attributes || /display\s*:\s*none/i.test(attributes.style ?? '');
      checkLimit(
        'nesting',
        open.push({ name, isUnseen: isUnseen || isHidden, keepsSpaces: keepsSpaces || name === 'pre' }),
      );
      separate(strengthOf(name));
    },
    onclosetag(name) {
      open.pop();
      separate(strengthOf(name));
    },
    ontext(content) {
      const element = open.at(-1);
      if (element?.name === 'title' && !open.at(-2)?.isUnseen) title += content;
      if (element?.isUnseen) return;
      if (element?.keepsSpaces) return add(content.replace(/\r\n?/g, '\n'));
      const spaced = content.replace(/[ \t\r\n\f]{2,}|[\t\r\n\f]/g, ' ');
      const [before, after] = [spaced.startsWith(' '), spaced.endsWith(' ')];
      if (before) separate(1);
      add(spaced.slice(Number(before), spaced.length - Number(after)));
      if (after) separate(1);
    },
  });
  parser.end(html);
  return { text: text.trimEnd(), title: title.replace(/\s+/g, ' ').trim() };
}

export async function* read(source: Source): AsyncGenerator<Draft> {
  const { text, title } = textOfHtml(await source.text());
  yield { id: stemOf(source.file), text, extra: title ? { title } : undefined };
}
