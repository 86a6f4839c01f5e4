import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { type Command, Option } from 'commander';
import { inBatches } from '../src/batches.ts';
import { totalBytes } from '../src/formats/input-file.ts';
import { MODEL_NAMES } from '../src/linker/types.ts';
import { type JobOptions, linkInJobs, THREADS_A_JOB } from './link-jobs.ts';
import { withEngineOptions } from './open-linker.ts';
import { whole } from './option-values.ts';
import { inputFiles, type ReadFlags, withReadOptions } from './read-documents.ts';
import { streamDocuments } from './stream-documents.ts';
import { type WriteFlags, withWriteOptions } from './write-documents.ts';

interface Options extends JobOptions, ReadFlags, WriteFlags {
  jobs?: number;
}

/** Each job loads an engine of its own, which takes time and memory that only a large input repays. */
const BYTES_A_JOB = 10_000_000;
const MOST_THREADS_UNASKED = 8;

export function register(program: Command): void {
  const command = program
    .command('link')
    .description('link the mentions of documents; in plain text, find them first')
    .argument('<files...>', 'files, folders or zips; - is standard input')
    .addOption(new Option('--model <name>', 'the model that links').choices(MODEL_NAMES).default('combined'))
    .option('--detect', "find the mentions, and ignore the input's spans")
    .option('--common-nouns', 'when finding mentions, also find common nouns')
    .option(
      '-j, --jobs <count>',
      `threads that link (default: up to ${MOST_THREADS_UNASKED}, by the input's size)`,
      whole,
    );
  withReadOptions(withWriteOptions(withEngineOptions(command))).action(run);
}

function run(paths: string[], options: Options): Promise<void> {
  // On a machine with much memory, V8 would let garbage grow to three times what is live.
  setFlagsFromString('--heap-growing-percent=100');
  const files = inputFiles(paths);
  const bySize = THREADS_A_JOB * (Math.ceil(totalBytes(files) / BYTES_A_JOB) || 1);
  const most = options.backend === 'webgpu' ? 1 : MOST_THREADS_UNASKED;
  const threads = options.jobs ?? Math.min(bySize, availableParallelism(), most);
  return streamDocuments('Linking', files, options, (documents) =>
    linkInJobs(inBatches(documents), threads, options),
  );
}
