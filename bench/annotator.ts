import { parse } from 'node:path';
import { Command } from 'commander';
import { type EngineOptions, openLinker, withEngineOptions } from '../cli/open-linker.ts';
import { startProgress } from '../cli/progress.ts';
import { documentsAt } from '../cli/read-documents.ts';
import type { DocumentRecord } from '../src/formats/document.ts';
import type { Linker } from '../src/linker/types.ts';
import { SimulatedAnnotator, type Tally } from './annotator-run.ts';
import { printHead, printRow } from './print-table.ts';

async function annotate(
  linker: Linker,
  records: readonly DocumentRecord[],
  isAided: boolean,
): Promise<Tally> {
  const annotator = new SimulatedAnnotator(linker, isAided);
  const progress = startProgress(isAided ? 'With aids' : 'Without aids', records.length);
  for (const [i, record] of records.entries()) {
    await annotator.annotate(record);
    progress.update(i + 1);
  }
  progress.stop();
  return annotator.tally;
}

function cellsOf(unaided: Tally, aided: Tally): (string | number)[] {
  const both = (figure: (tally: Tally) => string | number): string => `${figure(unaided)} → ${figure(aided)}`;
  return [
    aided.mentions,
    both(({ keys, mentions }) => (keys / mentions).toFixed(2)),
    both(({ searches }) => searches),
    both(({ corrections }) => corrections),
    `${Math.round((100 * (unaided.corrections - aided.corrections)) / (unaided.corrections || 1))}%`,
  ];
}

async function simulate(files: string[], options: EngineOptions): Promise<void> {
  const linker = await openLinker(options);
  printHead(['Set', 'Mentions', 'Keys a link', 'Searches', 'Corrections', 'Fewer by']);
  for (const file of files) {
    const records = await documentsAt(file);
    const cells = cellsOf(await annotate(linker, records, false), await annotate(linker, records, true));
    printRow([parse(file).name, ...cells]);
  }
}

await withEngineOptions(new Command('bench:annotator'))
  .description('Count the keys and corrections that it takes to give a project its gold links')
  .argument('<gold...>', 'files of documents with gold links, each of which is a project')
  .action(simulate)
  .parseAsync();
