import { join } from 'node:path';
import { Command } from 'commander';
import { type EngineOptions, openLinker, withEngineOptions } from '../cli/open-linker.ts';
import type { Engine } from '../src/linker/linker.ts';
import { benchOf, ncelAblations, searchTable, templateTable } from './accuracy-ablations.ts';
import { exampleTable } from './accuracy-example.ts';
import { writeTables } from './accuracy-page.ts';
import { GERBIL_MICRO_F1, IN_KB } from './accuracy-published.ts';
import { type GoldSet, readSet, readSets } from './accuracy-sets.ts';
import {
  accuracyTable,
  confidenceTable,
  endToEndTable,
  errorTable,
  publishedTable,
  scoreSets,
  sideBySideTable,
} from './accuracy-shipped.ts';

const PAGE = 'docs/accuracy.md';

interface Flags extends EngineOptions {
  test?: boolean;
  heldOut?: string;
}

const isAida = ({ name }: GoldSet): boolean => name.startsWith('aida-test');

async function shippedTables(engine: Engine, devSets: GoldSet[], testSets?: GoldSet[]): Promise<void> {
  const dev = await scoreSets(engine, devSets);
  await writeTables(PAGE, {
    dev: accuracyTable(dev),
    'dev confidence': confidenceTable(dev),
    errors: errorTable(dev),
  });
  if (!testSets) return;
  const test = await scoreSets(engine, testSets);
  await writeTables(PAGE, {
    test: accuracyTable(test),
    'test confidence': confidenceTable(test),
    papers: publishedTable([...dev, ...test], 'gerbilMicroF1', GERBIL_MICRO_F1),
    peers: publishedTable(test, 'accuracy', IN_KB),
    'side by side': sideBySideTable(test),
    'end to end': endToEndTable(await scoreSets(engine, [...devSets, ...testSets].filter(isAida), true)),
  });
}

async function run(gold: string, flags: Flags): Promise<void> {
  const engine = await openLinker({ ...flags, backend: 'wasm' });
  const dev = await readSets(join(gold, 'dev'));
  await shippedTables(engine, dev, flags.test ? await readSets(join(gold, 'test')) : undefined);
  if (!flags.heldOut) return;
  const bench = await benchOf(engine, await readSet(flags.heldOut), await readSets(join(gold, 'train')), dev);
  await writeTables(PAGE, {
    search: await searchTable(engine, bench),
    templates: await templateTable(bench),
  });
  const { table, models } = await ncelAblations(bench);
  const news = dev.filter(isAida).flatMap(({ documents }) => documents);
  await writeTables(PAGE, { ablations: table, example: await exampleTable(engine, news, models.local) });
}

await withEngineOptions(new Command('bench:accuracy'))
  .description(`Measures accuracy, and writes the tables of ${PAGE}.`)
  .argument('<gold>', 'a folder with the gold sets in train/, dev/ and test/')
  .option('--test', 'also score the test sets; only for models that are final')
  .option('--held-out <file>', "the build's held-out.jsonl; also trains and scores the ablations")
  .action(run)
  .parseAsync();
