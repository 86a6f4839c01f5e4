import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Table } from '../../src/benchmark/table.ts';
import { story } from '../../src/benchmark/texts.ts';
import { seededRandom } from '../../src/random.ts';
import type { Bench } from './bench.ts';
import { runNode } from './processes.ts';

/** What the projection takes the English Wikipedia to be: this many articles of about 700 words and 40 links. */
const ENGLISH_ARTICLES = 7_000_000;
const MENTIONS_A_PAGE = 100;
const LINKED_SHARE = 0.4;

/** Gives the number of links. */
function writeDump(path: string, pages: number): number {
  const random = seededRandom(1);
  const titles = new Set<string>();
  let links = 0;
  writeFileSync(path, '<mediawiki>\n');
  for (let page = 0; page < pages; page++) {
    const names: string[] = [];
    const text = story(MENTIONS_A_PAGE, random, (name) => {
      names.push(name);
      if (random() >= LINKED_SHARE) return name;
      links++;
      return `[[${name}]]`;
    });
    const title = names.find((name) => !titles.has(name)) ?? `${names[0]} (${page})`;
    titles.add(title);
    const revision = `<revision><text>'''${title}''' is a story. ${text}</text></revision>`;
    appendFileSync(path, `<page><title>${title}</title><ns>0</ns>${revision}</page>\n`);
  }
  appendFileSync(path, '</mediawiki>\n');
  return links;
}

/** `referent build` with its defaults, on a generated dump and on one ten times as long. */
export async function builder(bench: Bench): Promise<Table> {
  const table: Table = [];
  let before: { pages: number; seconds: number } | undefined;
  for (const pages of [bench.flags.pages, 10 * bench.flags.pages]) {
    const [dump, out, work] = ['dump.xml', 'pack', 'work'].map((name) =>
      join(bench.folder, `${pages}-${name}`),
    );
    const links = writeDump(dump, pages);
    const { milliseconds, peakMegabytes } = await runNode([
      bench.command(),
      'build',
      dump,
      '--out',
      out,
      '--work',
      work,
    ]);
    const seconds = milliseconds / 1000;
    const secondsAPage = before && (seconds - before.seconds) / (pages - before.pages);
    table.push({
      Pages: pages,
      Links: links,
      Seconds: seconds,
      'Pages a second': pages / seconds,
      'Peak MB': peakMegabytes,
      'Projected hours for English': secondsAPage && (secondsAPage * ENGLISH_ARTICLES) / 3600,
    });
    before = { pages, seconds };
  }
  return table;
}
