import MarkdownIt from 'markdown-it';
import type { Draft } from './draft.ts';
import { textOfHtml } from './html.ts';
import { stemOf } from './input-file.ts';
import type { Source } from './source.ts';

const FRONT_MATTER = /^---[ \t]*\n([\w-]+:[\s\S]*?)\n---[ \t]*(?:\n|$)/;

/** The text as it reads once rendered: a link keeps its words, and loses its address. */
export async function* read(source: Source): AsyncGenerator<Draft> {
  const markdown = (await source.text('documentCharacters')).replace(/\r\n?/g, '\n');
  const [matter = '', frontMatter] = FRONT_MATTER.exec(markdown) ?? [];
  const { text } = textOfHtml(new MarkdownIt({ html: true }).render(markdown.slice(matter.length)));
  yield { id: stemOf(source.file), text, extra: frontMatter ? { frontMatter } : undefined };
}
