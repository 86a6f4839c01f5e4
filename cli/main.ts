#!/usr/bin/env node
import { Command } from 'commander';
import { InputError } from '../src/input-error.ts';
import { PackFileError } from '../src/pack/source.ts';
import { say } from './progress.ts';

const COMMANDS: { register(program: Command): void }[] = [];

/** Faults of the input or the machine, as against bugs, which keep their stack trace. */
function isExpected(error: unknown): error is Error {
  return error instanceof InputError || error instanceof PackFileError || 'syscall' in Object(error);
}

function fail(error: unknown): never {
  if (!isExpected(error)) throw error;
  // The reader of our output, such as `head`, has seen enough.
  if ('code' in error && error.code === 'EPIPE') process.exit();
  say(`referent: ${error.message}`);
  process.exit(1);
}

const program = new Command('referent')
  .description('Link mentions in text to Wikipedia, or to entities of your own.')
  .showHelpAfterError('Add --help for usage.');
for (const command of COMMANDS) command.register(program);

process.stdout.on('error', fail);
await program.parseAsync().catch(fail);
