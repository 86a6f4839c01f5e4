import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { forwardMentions } from '../../src/benchmark/cases.ts';
import { markdown, type Table } from '../../src/benchmark/table.ts';
import { generatedTexts } from '../../src/benchmark/texts.ts';
import type { Bench } from './bench.ts';
import { builder } from './builder.ts';
import { commandLine, library, server } from './interfaces.ts';
import { page } from './page.ts';
import { peers } from './peers.ts';
import { runNode, script } from './processes.ts';

export interface Section {
  /** Gives Markdown, or nothing if it cannot run here. */
  run(bench: Bench): Promise<string | undefined>;
  /** It runs when no section is named. */
  usual?: true;
  /** Some of its figures are the WebGPU adapter's. */
  gpu?: true;
  /** It does not read `--texts`. */
  ownInput?: true;
}

const GROWTH_MENTIONS = [1000, 10_000];

function tabled(measure: (bench: Bench) => Promise<Table>): Section['run'] {
  return async (bench) => markdown(await measure(bench));
}

async function kernels(bench: Bench): Promise<string | undefined> {
  if (!bench.gpu) return undefined;
  const file = bench.fileOf(bench.texts(forwardMentions(bench.gpu.software)));
  return markdown((await bench.task('forward', file)).result);
}

async function growth(bench: Bench): Promise<Table> {
  const files = GROWTH_MENTIONS.map((mentions) => bench.fileOf([bench.texts(mentions).join('\n\n')]));
  return (await bench.task('growth', files)).result;
}

/** Documents with links: those that were given, or else generated ones, as Referent links them. */
async function corpusOf(bench: Bench): Promise<string[]> {
  if (bench.flags.texts) return bench.flags.texts;
  const path = join(bench.folder, 'corpus.jsonl');
  const { output } = await runNode([bench.command(), 'link', bench.fileOf(generatedTexts(12_000, 50))]);
  writeFileSync(path, output);
  return [path];
}

/** A script of the folder above, which prints its own table. */
function scripted(name: string, { takesCorpus = true, flags = [] as string[] } = {}): Section['run'] {
  return async (bench) => {
    const parameters = [script(`../${name}.js`), ...flags, ...(takesCorpus ? await corpusOf(bench) : [])];
    const { output } = await runNode(parameters, { E2E_PAGE: join(bench.flags.build, 'page') });
    return output.replace(/\s*Load average [\d.]+/, '').trim();
  };
}

export const SECTIONS: Record<string, Section> = {
  peers: { run: tabled(peers), usual: true },
  kernels: { run: kernels, usual: true, gpu: true },
  library: { run: tabled(library), usual: true, gpu: true },
  page: { run: tabled(page), usual: true, gpu: true, ownInput: true },
  'command-line': { run: tabled(commandLine), usual: true, gpu: true },
  server: { run: tabled(server), usual: true, gpu: true },
  growth: { run: tabled(growth), usual: true },
  builder: { run: tabled(builder), usual: true, ownInput: true },
  'first-visit': { run: scripted('first-visit') },
  workbench: { run: scripted('workbench') },
  'page-growth': { run: scripted('page-growth') },
  search: { run: scripted('search', { flags: ['--titles', '100'] }) },
  formats: { run: scripted('formats') },
  'own-entities': { run: scripted('own-entities', { takesCorpus: false }), ownInput: true },
};
