import { writeFile } from 'node:fs/promises';
import { basename, extname, resolve } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError, inFile } from '../src/input-error.ts';
import { MODEL_NAMES, type ModelName } from '../src/linker/types.ts';
import { type Evaluation, evaluate, type PredictionFile } from '../src/scoring/evaluate.ts';
import { MENTION_HEADER, mentionRows } from '../src/scoring/mention-table.ts';
import { type Report, reportOf } from '../src/scoring/report.ts';
import { reportText } from '../src/scoring/report-text.ts';
import { describeRun, describeSettings, type Settings, type Stamp, stampOf } from '../src/scoring/stamp.ts';
import { counted } from '../src/text/wording.ts';
import { type EngineOptions, openLinker, withEngineOptions } from './open-linker.ts';
import { repeated } from './option-values.ts';
import { startProgress } from './progress.ts';
import { documentsAt, inputFiles, type ReadFlags, readInputs, withReadOptions } from './read-documents.ts';

interface Options extends EngineOptions, ReadFlags, Settings {
  model?: ModelName[];
  predictions?: string[];
  json?: boolean;
  csv?: string;
}

interface ScoredSet {
  name: string;
  evaluation: Evaluation;
  report: Report;
}

export function register(program: Command): void {
  const command = program
    .command('eval')
    .description('score the models, or the output of another system, against gold annotations')
    .argument('<gold...>', 'annotated files, each scored as a set of its own; - is standard input')
    .option(
      '--model <names>',
      `"all", or some of ${MODEL_NAMES.join(', ')}, with commas (default: combined, or none with --predictions)`,
      addModels,
    )
    .option('--detect', 'find the mentions instead of taking the gold spans, and score end to end')
    .addOption(
      new Option('--common-nouns', 'find common nouns too; implies --detect').implies({ detect: true }),
    )
    .option('--predictions <file>', "another system's answers, in any format; may be repeated", repeated)
    .option('--include-bulk', 'count links that were accepted in bulk as gold')
    .option('--json', 'print JSON instead of tables')
    .option('--csv <file>', 'also write a row for each system and mention', csvPath);
  withReadOptions(withEngineOptions(command)).action(run);
}

/** Taken for a flag like --json, --csv would swallow the first gold file's name, and overwrite that file. */
function csvPath(path: string): string {
  if (extname(path).toLowerCase() === '.csv') return path;
  throw new InvalidArgumentError('Name the file to write, ending in .csv.');
}

function addModels(list: string, earlier: ModelName[] = []): ModelName[] {
  const models = list.split(',').flatMap((name) => {
    const named = MODEL_NAMES.filter((model) => [model, 'all'].includes(name.trim()));
    if (named.length === 0) throw new InvalidArgumentError(`Choose from ${MODEL_NAMES.join(', ')} or all.`);
    return named;
  });
  return [...new Set([...earlier, ...models])];
}

async function run(paths: string[], options: Options): Promise<void> {
  // Every name is checked before the first set takes its time.
  const inputs = paths.map((path) => ({ path, files: inputFiles([path]) }));
  const { csv } = options;
  if (csv && [...paths, ...(options.predictions ?? [])].some((path) => resolve(path) === resolve(csv))) {
    throw new InputError(`${csv} is one of the inputs. Give --csv another name.`);
  }
  const predictions = await Promise.all((options.predictions ?? []).map(readPredictions));
  const models = options.model ?? (predictions.length > 0 ? [] : ['combined']);
  const engine = await openLinker(options);
  const sets: ScoredSet[] = [];
  for (const { path, files } of inputs) {
    const name = basename(path, extname(path));
    const progress = startProgress(name);
    const evaluation = await evaluate(engine, readInputs(files, options), {
      ...options,
      models,
      predictions,
      onProgress: (documents) => progress.update(documents, counted(documents, 'document')),
    }).finally(progress.stop);
    sets.push({ name, evaluation, report: reportOrBlame(evaluation, path) });
  }
  const stamp = await stampOf(engine);
  process.stdout.write(options.json ? asJson(sets, stamp, options) : asTables(sets, stamp, options));
  if (csv) await writeFile(csv, csvLines(sets, stamp, options));
}

async function readPredictions(path: string): Promise<PredictionFile> {
  return { name: path, documents: await documentsAt(path) };
}

function reportOrBlame(evaluation: Evaluation, path: string): Report {
  try {
    return reportOf(evaluation);
  } catch (error) {
    throw inFile(path, error);
  }
}

function asJson(sets: readonly ScoredSet[], stamp: Stamp, settings: Settings): string {
  const reports = sets.map(({ name, report }) => ({ name, ...report }));
  return `${JSON.stringify({ ...stamp, settings: describeSettings(settings), sets: reports }, null, 2)}\n`;
}

function asTables(sets: readonly ScoredSet[], stamp: Stamp, settings: Settings): string {
  const footer = `${describeRun(stamp, settings)}\n`;
  return [...sets.map(({ name, report }) => reportText(name, report)), footer].join('\n');
}

function* csvLines(sets: readonly ScoredSet[], stamp: Stamp, settings: Settings): Generator<string> {
  yield MENTION_HEADER;
  for (const { name, evaluation } of sets) yield* mentionRows(name, evaluation, stamp, settings);
}
