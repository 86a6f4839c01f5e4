import { Command } from 'commander';
import { type EngineOptions, openLinker, withEngineOptions } from '../cli/open-linker.ts';
import { startProgress } from '../cli/progress.ts';
import { readDocuments } from '../cli/read-documents.ts';
import type { DocumentRecord } from '../src/formats/document.ts';
import { type Aids, SimulatedAnnotator, type Tally } from './annotator-run.ts';

const CONDITIONS: Record<string, Aids> = {
  'No aids': { rescoring: false, memory: false, applying: false },
  'Re-scoring and remembered names': { rescoring: true, memory: true, applying: false },
  'Those, and “apply to the same name”': { rescoring: true, memory: true, applying: true },
};

function rowOf(name: string, { mentions, keys, corrections, searches }: Tally, unaided: Tally): string {
  const fewer = `${Math.round(100 * (1 - corrections / unaided.corrections))}%`;
  return `| ${[name, mentions, (keys / mentions).toFixed(2), corrections, fewer, searches].join(' | ')} |`;
}

async function simulate(files: string[], options: EngineOptions): Promise<void> {
  const records: DocumentRecord[] = [];
  for await (const record of readDocuments(files)) records.push(record);
  const linker = await openLinker(options);
  console.log('| Annotator | Mentions | Keys a link | Corrections | Fewer by | Searches |');
  console.log('|---|--:|--:|--:|--:|--:|');
  let unaided: Tally | undefined;
  for (const [name, aids] of Object.entries(CONDITIONS)) {
    const annotator = new SimulatedAnnotator(linker, aids);
    const progress = startProgress(name, records.length);
    for (const [i, record] of records.entries()) {
      await annotator.annotate(record);
      progress.update(i + 1);
    }
    progress.stop();
    unaided ??= annotator.tally;
    console.log(rowOf(name, annotator.tally, unaided));
  }
}

await withEngineOptions(new Command('bench:annotator'))
  .description('Count the keys and corrections that it takes to give a project its gold links')
  .argument('<gold...>', 'files of documents with gold links, which make one project')
  .action(simulate)
  .parseAsync();
