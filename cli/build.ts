import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { assemble, runStages } from '../builder/build.ts';
import { Work } from '../builder/work.ts';
import { isEntityFile } from '../src/custom/namespace.ts';
import { buildOwnPack } from '../src/custom/own-pack.ts';
import { InputError } from '../src/input-error.ts';
import { allFiles, bytesIn, type Manifest } from '../src/pack/manifest.ts';
import { Pack } from '../src/pack/pack.ts';
import type { PutFile } from '../src/pack/write.ts';
import { counted, megabytes } from '../src/text/wording.ts';
import { numberThat, whole } from './option-values.ts';
import { folderSource, writePackFolder } from './pack-folder.ts';
import { say, startProgress } from './progress.ts';
import { diskFile, readDocuments, reportProblem } from './read-documents.ts';

const CREDIT =
  "Computed from Wikipedia's text and links, by its contributors (CC BY-SA 4.0), and from Wikidata (CC0).";

interface BuildFlags {
  out: string;
  name?: string;
  base: string;
  catalogue?: string;
  names: string[];
  work: string;
  credit: string;
  dim: number;
  epochs: number;
  vectors: number;
  entities?: number;
  heldOut: number;
  seed: number;
  jobs: number;
}

const even = numberThat(
  'an even number from 2 to 512',
  (value) => value % 2 === 0 && value >= 2 && value <= 512,
);
const share = numberThat('between 0 and 1', (value) => value >= 0 && value <= 1);

export function register(program: Command): void {
  program
    .command('build')
    .description('build a pack from MediaWiki XML, or from a file of your own entities')
    .argument('<file...>', 'MediaWiki XML (plain, .gz, .br, .bz2, or -), or one CSV, TSV or JSON Lines file')
    .requiredOption('--out <dir>', 'the folder for the pack')
    .optionsGroup('For a file of entities:')
    .option('--name <name>', "the knowledge base's name (default: the file's)")
    .option('--base <dir>', 'the pack whose word vectors and models it takes', 'wikipedia')
    .optionsGroup('For a dump:')
    .option('--catalogue <file>', 'a table of titles, with page views, Wikidata ids and aliases')
    .option('--names <file...>', 'annotated documents whose names join the dictionary', [])
    .option('--work <dir>', 'where stages keep their results, to resume from', '.referent-work')
    .option('--credit <text>', 'the sources and their licence, for the manifest', CREDIT)
    .option('--dim <n>', 'the length of a vector', even, 64)
    .option('--epochs <n>', 'passes over the text for the vectors', whole, 6)
    .option('--vectors <n>', 'how many entities keep a learnt vector', whole, 660_000)
    .option('--entities <n>', 'keep only this many entities, the most popular', whole)
    .option('--held-out <share>', 'the share of pages that give a passage to train on', share, 0.1)
    .option('--seed <n>', 'the seed of every random choice', whole, 1)
    .option('--jobs <n>', 'threads', whole, availableParallelism())
    .action(build);
}

async function build(files: string[], flags: BuildFlags): Promise<void> {
  const missing = [...files, ...flags.names, flags.catalogue].find(
    (path) => path && path !== '-' && !existsSync(path),
  );
  if (missing) throw new InputError(`${missing}: no such file.`);
  const write = files.some(isEntityFile) ? await fromEntities(files, flags) : await fromDumps(files, flags);
  const manifest = await writePackFolder(flags.out, write);
  say(
    `Wrote ${counted(manifest.counts.entities, 'entity', 'entities')} to ${flags.out} (${megabytes(bytesIn(allFiles(manifest)))}).`,
  );
  if (Object.keys(manifest.weights).length === 0) {
    say(`Train its models next: referent train --pack ${flags.out} ${flags.work}/held-out.jsonl`);
  }
}

type Write = (put: PutFile) => Promise<Manifest>;

async function fromEntities(files: string[], { base, name }: BuildFlags): Promise<Write> {
  if (files.length > 1) throw new InputError('Give one file of entities, or only MediaWiki XML files.');
  const pack = await Pack.open(folderSource(base));
  return (put) => buildOwnPack(diskFile(files[0]), pack, put, { name, report: reportProblem });
}

async function fromDumps(dumps: string[], flags: BuildFlags): Promise<Write> {
  const work = new Work(
    flags.work,
    { ...flags, dumps, threads: flags.jobs },
    { say, progress: startProgress },
  );
  await runStages(work, () => readDocuments(flags.names));
  return (put) => assemble(work, put);
}
