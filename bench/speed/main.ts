import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { basename } from 'node:path';
import { Argument, Command, Option } from 'commander';
import { whole } from '../../cli/option-values.ts';
import { say } from '../../cli/progress.ts';
import { SIZES } from '../../src/benchmark/cases.ts';
import { messageOf } from '../../src/input-error.ts';
import { BACKEND_CHOICES, MODEL_NAMES } from '../../src/linker/types.ts';
import { Bench, type Flags } from './bench.ts';
import { SECTIONS, type Section } from './sections.ts';

const PAGE = 'docs/performance.md';

function conditions({ flags, gpu }: Bench, section: Section): string {
  const machine = `${availableParallelism()} cores of ${cpus()[0].model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GB`;
  const given = !section.ownInput && flags.texts?.map((path) => basename(path)).join(', ');
  const kind = gpu?.software ? '**a software adapter, not a GPU**' : 'a hardware adapter';
  return [
    `${machine}, Node ${process.versions.node}, load average ${loadavg()[0].toFixed(1)}.`,
    `Input: ${given || 'generated'}.`,
    ...(section.gpu && gpu ? [`WebGPU ran on ${gpu.name}, ${kind}.`] : []),
  ].join(' ');
}

/** Replaces what stands between a section's two marks. */
function writeSection(name: string, figures: string): void {
  const page = readFileSync(PAGE, 'utf8');
  const marked = new RegExp(`(?<=<!-- ${name} -->\n)[^]*?(?=<!-- /${name} -->)`);
  if (!marked.test(page)) throw new Error(`${PAGE} has no marks for the section ${name}.`);
  writeFileSync(
    PAGE,
    page.replace(marked, () => `\n${figures}\n\n`),
  );
}

async function runSection(bench: Bench, name: string, write?: boolean): Promise<void> {
  const start = performance.now();
  console.log(`## ${name}\n`);
  const table = await SECTIONS[name].run(bench);
  const figures = table && `${table}\n\n${conditions(bench, SECTIONS[name])}`;
  console.log(`${figures ?? 'Not run: there is no WebGPU adapter.'}\n`);
  if (figures && write) writeSection(name, figures);
  say(`(${name} took ${Math.round((performance.now() - start) / 1000)} s)`);
}

async function run(named: string[], flags: Flags & { all?: true; write?: true }): Promise<void> {
  const names =
    named.length > 0 ? named : Object.keys(SECTIONS).filter((name) => flags.all || SECTIONS[name].usual);
  const bench = new Bench(flags);
  process.on('exit', () => rmSync(bench.folder, { recursive: true, force: true }));
  await bench.prepare();
  for (const name of names) {
    // One section's failure should not cost the minutes of the others.
    await runSection(bench, name, flags.write).catch((error: unknown) => {
      say(`The section ${name} failed. ${messageOf(error)}`);
      process.exitCode = 1;
    });
  }
}

await new Command('npm run bench --')
  .description(`Time Referent, and print Markdown tables. ${PAGE} explains them.`)
  .addArgument(new Argument('[sections...]', 'just these').choices(Object.keys(SECTIONS)))
  .option('--all', 'every section, not only the usual ones')
  .option('--write', `also put the tables in ${PAGE}`)
  .option(
    '--texts <files...>',
    'documents with marked mentions, or folders of them, in place of generated ones',
  )
  .addOption(
    new Option('--sizes <mentions...>', 'just these cases').choices(SIZES.map(String)).default(SIZES),
  )
  .addOption(
    new Option('--backends <names...>', 'the backends').choices(BACKEND_CHOICES).default(['wasm', 'webgpu']),
  )
  .addOption(
    new Option('--model <name>', 'the model of the cold runs').choices(MODEL_NAMES).default('combined'),
  )
  .option('--full', 'run the largest case warm too, with every model, and on a software adapter')
  .option('--documents <count>', 'documents for the comparison with peers', whole, 1000)
  .option('--against <dir>', 'another compiled build of Referent, as one more peer')
  .option('--pages <count>', "pages in the builder's smaller dump", whole, 500)
  .option('--build <dir>', 'the compiled command line and page', 'dist')
  .action((names, flags) => run(names, { ...flags, sizes: flags.sizes.map(Number) }))
  .parseAsync();
