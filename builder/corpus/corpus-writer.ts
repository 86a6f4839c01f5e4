import { join } from 'node:path';
import { type Random, seededRandom } from '../../src/random.ts';
import { fold } from '../../src/text/fold.ts';
import { words } from '../../src/text/tokens.ts';
import type { RawPage } from '../dump/pages.ts';
import { type Article, type Line, parseWikitext } from '../dump/wikitext.ts';
import { detached, RowWriter } from '../rows.ts';
import { heldOutDocuments } from './held-out.ts';
import { isBiography, labelOf, listedPerson } from './labels.ts';

const ARTICLES = 0;
/** Portals are linked text to learn from, but not entities. */
const PORTALS = 100;
const OPENING_CHARACTERS = 700;
/** Word counts are written out when this many are held, and summed later. */
const HELD_WORDS = 500_000;

const TABLES = ['corpus', 'links', 'pages', 'redirects', 'words', 'held-out'] as const;

/** Turns one thread's share of the pages into working tables. Their columns are listed in `tables.ts`. */
export class CorpusWriter {
  private readonly out: Record<(typeof TABLES)[number], RowWriter>;
  private readonly random: Random;
  /** In how many lines each word stands. The empty word counts the lines. */
  private readonly wordLines = new Map<string, { count: number; lastLine: number }>();
  private lines = 0;
  private links = 0;

  constructor(
    folder: string,
    private readonly thread: number,
    private readonly heldOut: number,
    seed: number,
  ) {
    const writers = TABLES.map((table) => [table, new RowWriter(join(folder, `${table}-${thread}.tsv`))]);
    this.out = Object.fromEntries(writers);
    this.random = seededRandom(seed + thread);
  }

  add(pages: readonly RawPage[]): void {
    for (const { title, namespace, redirect, text } of pages) {
      if (redirect !== undefined) {
        if (namespace === ARTICLES) this.out.redirects.write(title, redirect);
      } else if (namespace === ARTICLES || namespace === PORTALS) {
        const article = parseWikitext(text);
        if (namespace === ARTICLES) this.describe(title, article);
        if (!article.disambiguation)
          for (const line of this.withhold(title, article.lines)) this.addLine(title, line);
      }
    }
  }

  close(): void {
    this.flushWords();
    for (const writer of Object.values(this.out)) writer.close();
  }

  private describe(title: string, article: Article): void {
    const prose = article.lines.filter((line) => line.kind === 'prose').slice(0, 3);
    const opening = prose
      .map((line) => line.text)
      .join(' ')
      .slice(0, OPENING_CHARACTERS);
    this.out.pages.write(
      title,
      article.disambiguation ? 'disambiguation' : 'article',
      labelOf(article, opening),
      Number(isBiography(article, opening)),
      article.bold.map(fold).join('|'),
      [opening, ...article.categories].flatMap((text) => words(text).map((word) => word.key)).join(' '),
    );
  }

  /**
   * The models must train on links that the counts, the graph and the vectors have never seen. So a
   * page that gives a training passage loses every link to that passage's entities.
   */
  private withhold(title: string, lines: Line[]): Line[] {
    if (this.random() >= this.heldOut) return lines;
    const documents = heldOutDocuments(title, lines, this.random);
    for (const document of documents) this.out['held-out'].write(JSON.stringify(document));
    const targets = new Set(
      documents.flatMap(({ mentions = [] }) => mentions.map((mention) => mention.title)),
    );
    const passages = new Set(documents.flatMap(({ text }) => text.split('\n')));
    return lines
      .filter((line) => !passages.has(line.text))
      .map((line) => ({ ...line, links: line.links.filter((link) => !targets.has(link.target)) }));
  }

  private addLine(page: string, line: Line): void {
    const { kind, text, links } = line;
    this.lines++;
    this.out.corpus.write(
      page,
      kind,
      text,
      ...links.flatMap(({ start, end, target }) => [start, end, target]),
    );
    for (const { start, end, target } of links) {
      const anchor = text.slice(start, end);
      const lower = Number(/^\p{Ll}/u.test(anchor) && anchor === anchor.toLowerCase());
      this.out.links.write(this.thread, this.links++, this.lines, page, fold(anchor), target, lower);
    }
    const person = listedPerson(line);
    if (person) this.out.pages.write(person.title, 'listed', person.label, 1, '', '');
    this.countWord('');
    for (const { key } of words(text)) this.countWord(key);
    if (this.wordLines.size >= HELD_WORDS) this.flushWords();
  }

  private countWord(key: string): void {
    const seen = this.wordLines.get(key);
    if (!seen) this.wordLines.set(detached(key), { count: 1, lastLine: this.lines });
    else if (seen.lastLine !== this.lines) {
      seen.count++;
      seen.lastLine = this.lines;
    }
  }

  private flushWords(): void {
    for (const [key, { count }] of this.wordLines) this.out.words.write(key, count);
    this.wordLines.clear();
  }
}
