import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Corpus } from '../builder/training/course.ts';
import { RECIPES } from '../builder/training/fit.ts';
import { reweighted } from '../builder/training/reweighted.ts';
import { PARTS, type TrainSettings, train } from '../builder/training/train.ts';
import { Work } from '../builder/work.ts';
import { InputError } from '../src/input-error.ts';
import { WIKIPEDIA } from '../src/linker/types.ts';
import { PAPER_TEMPLATES, TEMPLATES } from '../src/models/factor-graph/templates.ts';
import { NCEL_SETTINGS } from '../src/models/ncel/settings.ts';
import { allFiles } from '../src/pack/manifest.ts';
import { putManifest } from '../src/pack/write.ts';
import { repeated, whole } from './option-values.ts';
import { folderSource, writePackFolder } from './pack-folder.ts';
import { say, startProgress } from './progress.ts';
import { documentsAt, type ReadFlags, withReadOptions } from './read-documents.ts';

interface TrainFlags extends ReadFlags, Omit<TrainSettings, 'parts'> {
  pack?: string[];
  out?: string;
  names: string[];
  only?: TrainSettings['parts'][number];
  work: string;
}

/** The paper's final model leaves document similarity out. */
const FINAL_TEMPLATES = PAPER_TEMPLATES.filter((template) => template !== 'documentSimilarity');

export function register(program: Command): void {
  const command = program
    .command('train')
    .description("train a pack's models and mention finder on annotated documents")
    .argument('[file...]', "annotated documents in any format, such as an export or a build's held-out.jsonl")
    .option(
      '--pack <dir>',
      'the pack to train (default: the shipped one); repeat it if the annotations also link to other packs',
      repeated,
    )
    .option('--out <dir>', 'write the trained pack here, and leave the first one as it is')
    .option('--names <file...>', 'the files that the pack was built with as --names; learnt out of fold', [])
    .option('--fresh', "start from nothing, instead of from the pack's weights")
    .addOption(new Option('--only <part>', 'train just this part').choices(PARTS))
    .addOption(
      new Option('--ncel <setting>', "NCEL's setting or ablation")
        .choices(Object.keys(NCEL_SETTINGS))
        .default('shipped'),
    )
    .addOption(
      new Option('--templates <names>', `the factor graph's: "paper", or some of ${TEMPLATES.join(', ')}`)
        .argParser(parseTemplates)
        .default(TEMPLATES, 'all'),
    )
    .option('--include-bulk', 'also learn from links that were accepted in bulk')
    .option('--limit <n>', 'take about this many mentions from each file, for a quick run', whole)
    .option('--epochs <n>', "NCEL's passes over the data", whole, RECIPES.ncel.epochs)
    .option('--seed <n>', 'the seed of every random choice', whole, 1)
    .option('--work <dir>', 'where finished models are kept, to resume from', '.referent-work');
  withReadOptions(command).action(run);
}

function parseTemplates(list: string): string[] {
  if (list === 'paper') return FINAL_TEMPLATES;
  const names = list.split(',').map((name) => name.trim());
  const unknown = names.find((name) => !TEMPLATES.includes(name));
  if (unknown !== undefined) throw new InvalidArgumentError(`There is no template named "${unknown}".`);
  return TEMPLATES.filter((template) => names.includes(template));
}

async function run(files: string[], flags: TrainFlags): Promise<void> {
  const {
    pack: packs = [WIKIPEDIA],
    out = packs[0],
    only,
    fresh,
    ncel,
    templates,
    epochs,
    seed,
    limit,
    includeBulk,
  } = flags;
  if (files.length + flags.names.length === 0)
    throw new InputError('Give the annotated files to learn from.');
  if (packs[0] === WIKIPEDIA && !flags.out)
    throw new InputError('Say where the trained pack should go, with --out.');
  const sources = packs.map(folderSource);
  const corpora = await readCorpora(files, flags);
  const settings = { parts: only ? [only] : PARTS, fresh, ncel, templates, epochs, seed, limit, includeBulk };
  const work = new Work(join(flags.work, 'training'), settings, { say, progress: startProgress });
  const weights = await train(sources, corpora, work);
  const trained = await reweighted(sources[0], weights, 'kept');
  const { manifest } = trained;
  const changed = flags.out ? allFiles(manifest) : Object.values(manifest.weights);
  await writePackFolder(out, async (put) => {
    for (const { name } of changed) await put(name, await trained.read(name));
    await putManifest(manifest, put);
    return manifest;
  });
  await rm(work.folder, { recursive: true });
  say(`Wrote new weights to ${out}: ${[...weights.keys()].join(', ')}.`);
}

async function readCorpora(files: string[], flags: TrainFlags): Promise<Corpus[]> {
  const corpora: Corpus[] = [];
  for (const path of new Set([...files, ...flags.names])) {
    corpora.push({ documents: await documentsAt(path, flags), counted: flags.names.includes(path) });
  }
  if (process.exitCode) throw new InputError('Nothing was trained, since the files have errors.');
  return corpora;
}
