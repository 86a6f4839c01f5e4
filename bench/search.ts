import { loadavg } from 'node:os';
import { Command } from 'commander';
import { folderSource } from '../cli/pack-folder.ts';
import { readDocuments } from '../cli/read-documents.ts';
import { WIKIPEDIA } from '../src/linker/types.ts';
import { Pack } from '../src/pack/pack.ts';
import { type Random, seededRandom, shuffle } from '../src/random.ts';
import { search } from '../src/search/search.ts';
import { fold } from '../src/text/fold.ts';
import { printHead } from './print-table.ts';

const SHOWN = 10;

/** Leaves out, doubles, changes or swaps one letter, anywhere in the name. */
function mistyped(name: string, random: Random): string {
  const at = Math.floor(random() * (name.length - 1));
  const [a, b] = [name[at], name[at + 1]];
  const slips = [b, a + a + b, (a === 'e' ? 'i' : 'e') + b, b + a];
  return name.slice(0, at) + slips[Math.floor(random() * slips.length)] + name.slice(at + 2);
}

const QUERIES: Record<string, (name: string, random: Random) => string> = {
  'The title': (name) => name,
  'Its first two thirds': (name) => name.slice(0, Math.ceil((2 * name.length) / 3)),
  'With a typo': mistyped,
  'Last word first': (name) => name.replace(/(.*) (.*)/, '$2 $1'),
};

async function run(
  files: string[],
  flags: { pack: string; titles: string; misses?: boolean },
): Promise<void> {
  const source = folderSource(flags.pack);
  let reads = 0;
  const counting = { read: (name: string) => source.read(name).finally(() => reads++) };
  const random = seededRandom(1);
  const whole = await Pack.open(source);
  const labels = new Set<string>();
  for await (const { mentions = [] } of readDocuments(files))
    for (const { title } of mentions) labels.add(title ?? '');
  const titles: string[] = [];
  for (const label of shuffle([...labels], random).slice(0, Number(flags.titles))) {
    const index = label ? await whole.find(label) : undefined;
    if (index !== undefined) titles.push((await whole.record(index)).title);
  }

  printHead(['Typed', 'First', `In ${SHOWN}`, 'Shards a name, cold', 'Key press, warm (ms, p95)']);
  for (const [kind, queryOf] of Object.entries(QUERIES)) {
    const pack = await Pack.open(counting);
    const ranks: number[] = [];
    const times: number[] = [];
    reads = 0;
    for (const title of titles) {
      const query = queryOf(fold(title), random);
      const prefixes = Array.from(query, (_, end) => query.slice(0, end + 1));
      for (const prefix of prefixes) await search(pack, prefix, SHOWN);
      for (const prefix of prefixes) {
        const start = performance.now();
        await search(pack, prefix, SHOWN);
        times.push(performance.now() - start);
      }
      const found = (await search(pack, query, SHOWN)).map(({ entity }) => entity.title);
      ranks.push(found.indexOf(title));
      if (flags.misses && found[0] !== title)
        console.error(`${query}: ${found[0]}, not ${title} (${ranks.at(-1)})`);
    }
    const share = (most: number): string =>
      (ranks.filter((rank) => rank >= 0 && rank < most).length / ranks.length).toFixed(2);
    const p95 = times.sort((a, b) => a - b)[Math.floor(0.95 * times.length)];
    console.log(
      `| ${kind} | ${share(1)} | ${share(SHOWN)} | ${(reads / titles.length).toFixed(1)} | ${p95.toFixed(1)} |`,
    );
  }
  console.log(
    `\n${titles.length} titles, typed a letter at a time. Load average ${loadavg()[0].toFixed(1)}.`,
  );
}

await new Command('bench:search')
  .description('Search for the titles of gold links as they are typed, with and without slips')
  .argument('<corpus...>', 'files of documents with gold links')
  .option('--pack <dir>', 'the pack to search', WIKIPEDIA)
  .option('--titles <n>', 'how many titles to draw', '300')
  .option('--misses', 'list the titles that did not come first')
  .action(run)
  .parseAsync();
