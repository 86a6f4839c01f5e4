#!/usr/bin/env node
import { createRequire } from 'node:module';
import { Command } from 'commander';
import { InputError } from '../src/input-error.ts';
import { PackFileError } from '../src/pack/source.ts';
import { say } from './progress.ts';

/** Only the command that is asked for is loaded, so that each starts quickly. */
const COMMANDS: Record<string, () => Promise<{ register(program: Command): void }>> = {
  link: () => import('./link.ts'),
  eval: () => import('./eval.ts'),
  convert: () => import('./convert.ts'),
  serve: () => import('./serve.ts'),
  site: () => import('./site.ts'),
  build: () => import('./build.ts'),
  train: () => import('./train.ts'),
};

/** Faults of the input or the machine, as against bugs, which keep their stack trace. */
function isExpected(error: unknown): error is Error {
  return error instanceof InputError || error instanceof PackFileError || 'syscall' in Object(error);
}

function fail(error: unknown): void {
  if (!isExpected(error)) throw error;
  // The reader of our output, such as `head`, has seen enough.
  if ('code' in error && error.code === 'EPIPE') process.exit();
  say(`referent: ${error.message}`);
  // Exiting at once would cut off what is still waiting for a slow pipe.
  process.stdout.write('', () => process.stderr.write('', () => process.exit(1)));
}

const program = new Command('referent')
  .description('Link mentions in text to Wikipedia, or to entities of your own.')
  .version(createRequire(import.meta.url)('referent/package.json').version)
  .enablePositionalOptions()
  .showHelpAfterError('Add --help for usage.');
const asked = process.argv[2];
const all = ['--version', '-V'].includes(asked) ? [] : Object.values(COMMANDS);
const needed = Object.hasOwn(COMMANDS, asked) ? [COMMANDS[asked]] : all;
for (const command of await Promise.all(needed.map((load) => load()))) command.register(program);

for (const stream of [process.stdout, process.stderr]) stream.on('error', fail);
await program.parseAsync().catch(fail);
