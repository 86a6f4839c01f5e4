import { type Link, parseInline } from './inline.ts';
import { flattenTables } from './tables.ts';
import { stripTags } from './tags.ts';
import { expandTemplates } from './templates.ts';

export interface Line {
  /** Plain text, with single spaces and no tabs. */
  text: string;
  /** In order, in UTF-16 units; each target is a normalised article title. */
  links: Link[];
  /** Table rows, captions and infobox values count as list items. */
  kind: 'prose' | 'list' | 'heading';
}

export interface Article {
  lines: Line[];
  /** The bold names of the first paragraph. */
  bold: string[];
  description?: string;
  /** In lower case: "military conflict". */
  infobox?: string;
  categories: string[];
  disambiguation: boolean;
}

const LINE_MARK = /^(?:[*#:;]+|-{4,})/;

/** Reads a page's wikitext, in time linear in its length however malformed it is. */
export function parseWikitext(wikitext: string): Article {
  const { text, asides, description, infobox, disambiguation } = expandTemplates(stripTags(wikitext));
  const article: Article = {
    lines: [],
    bold: [],
    description: plainDescription(description),
    infobox,
    categories: [],
    disambiguation: disambiguation || text.includes('__DISAMBIG__'),
  };
  const sources = flattenTables(text.split('\n').map((line) => line.trim()));
  for (const aside of asides) sources.push(`*${aside.replace(/\n[*#:;]*/g, ' ').trimStart()}`);

  let inLead = true;
  for (const source of sources) {
    const kind = kindOf(source);
    const line = parseInline(kind === 'heading' ? headingText(source) : source.replace(LINE_MARK, ''));
    for (const category of line.categories) article.categories.push(category);
    if (!line.text) continue;
    article.lines.push({ text: line.text, links: line.links, kind });
    if (inLead && kind === 'prose') {
      article.bold = line.bold.map(({ start, end }) => line.text.slice(start, end).trim()).filter(Boolean);
    }
    inLead &&= kind === 'list';
  }
  return article;
}

function kindOf(source: string): Line['kind'] {
  if (source.startsWith('=') && source.endsWith('=')) return 'heading';
  return /^[*#:;]/.test(source) ? 'list' : 'prose';
}

function headingText(source: string): string {
  return source.replace(/^={1,6}|={1,6}$/g, '');
}

function plainDescription(source = ''): string | undefined {
  const { text } = parseInline(source);
  return text && text.toLowerCase() !== 'none' ? text : undefined;
}
