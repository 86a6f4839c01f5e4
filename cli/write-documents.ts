import { type BigIntStats, createWriteStream, fstatSync, statSync } from 'node:fs';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Command, Option } from 'commander';
import type { DocumentRecord } from '../src/formats/document.ts';
import { FORMATS, WRITE_FORMATS, type WriteFormat, writtenLabel } from '../src/formats/formats.ts';
import { IDENTIFIER_STYLES } from '../src/formats/identifiers.ts';
import { extensionOf, type InputFile } from '../src/formats/input-file.ts';
import {
  type Documents,
  type WriteOptions,
  type WriteSummary,
  writePieces,
  zipPieces,
} from '../src/formats/write.ts';
import type { Piece } from '../src/formats/writer.ts';
import { InputError } from '../src/input-error.ts';
import { counted } from '../src/text/wording.ts';
import { say } from './progress.ts';
import { STANDARD_INPUT } from './read-documents.ts';

export interface WriteFlags extends Omit<WriteOptions, 'format'> {
  to?: WriteFormat;
  output?: string;
}

const CHARACTERS_A_WRITE = 32_768;

export function withWriteOptions(command: Command): Command {
  return command
    .addOption(
      new Option('--to <format>', "the output format (default: by --output's extension, or jsonl)").choices(
        WRITE_FORMATS,
      ),
    )
    .option(
      '-o, --output <path>',
      'write here, not to standard output; for brat and webanno, a folder or a .zip',
    )
    .addOption(
      new Option(
        '--identifiers <style>',
        'how links are written (default: dbpedia in NIF, or wikipedia)',
      ).choices(IDENTIFIER_STYLES),
    );
}

function formatOf({ to, output = '' }: WriteFlags): WriteFormat {
  const fitting = WRITE_FORMATS.filter((name) => FORMATS[name].write.extension === extensionOf(output));
  // A .json or .tsv file may as well be meant as JSON Lines or a table, so these say nothing for sure.
  if (!to && ['zip', 'json', 'tsv'].includes(extensionOf(output))) {
    throw new InputError(`Say with --to which format ${output} is to have.`);
  }
  return to ?? fitting[0] ?? 'jsonl';
}

function refuseOverwriting(output: string, inputs: readonly InputFile[]): void {
  const statsOf = (path: string): BigIntStats | undefined =>
    path === STANDARD_INPUT
      ? fstatSync(0, { bigint: true })
      : statSync(path, { throwIfNoEntry: false, bigint: true });
  const identityOf = (path: string): string | undefined => {
    const stats = statsOf(path);
    return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  };
  const target = identityOf(output);
  if (target && inputs.some(({ path }) => identityOf(path) === target)) {
    throw new InputError(`${output} is also an input. Write to another file.`);
  }
}

async function writeFolder(folder: string, pieces: AsyncIterable<Piece>): Promise<void> {
  await mkdir(folder, { recursive: true });
  if ((await readdir(folder)).length > 0)
    throw new InputError(`${folder} holds other files. Name a new or empty folder.`);
  for await (const { name = '', text } of pieces) await writeFile(join(folder, name), text);
}

/** A system call for each short document would take longer than converting it. */
async function* texts(pieces: AsyncIterable<Piece>): AsyncGenerator<string> {
  let held = '';
  for await (const { text } of pieces) {
    held += text;
    if (held.length < CHARACTERS_A_WRITE) continue;
    yield held;
    held = '';
  }
  yield held;
}

/** Waits for the first document, so that a run that fails before it has one leaves an earlier output as it was. */
async function started(documents: AsyncGenerator<DocumentRecord>): Promise<Documents> {
  const first = await documents.next();
  if (first.done && process.exitCode)
    throw new InputError('No document could be read, so nothing was written.');
  return (async function* () {
    if (!first.done) yield first.value;
    yield* documents;
  })();
}

/** Streams documents to where the flags say, and gives what was written. */
export async function writeOutput(
  documents: AsyncGenerator<DocumentRecord>,
  flags: WriteFlags,
  inputs: readonly InputFile[],
): Promise<WriteSummary> {
  const format = formatOf(flags);
  const output = flags.output === '-' ? undefined : flags.output;
  const hasManyFiles = FORMATS[format].write.extension === 'zip';
  if (output) refuseOverwriting(output, inputs);
  else if (hasManyFiles && process.stdout.isTTY) {
    throw new InputError(
      `${writtenLabel(format)} has files for each document. Name a folder or a .zip with --output.`,
    );
  }
  const { pieces, summary } = writePieces(await started(documents), { ...flags, format });
  if (hasManyFiles && output && extensionOf(output) !== 'zip') await writeFolder(output, pieces);
  else {
    const bytes: AsyncIterable<string | Uint8Array> = hasManyFiles ? zipPieces(pieces) : texts(pieces);
    await pipeline(bytes, output ? createWriteStream(output) : process.stdout, { end: !!output });
  }
  return summary();
}

/** The counts are for a person at a terminal. What was lost is always said. */
export function reportWritten({ documents, mentions, losses }: WriteSummary, flags: WriteFlags): void {
  if (process.stderr.isTTY)
    say(`Wrote ${counted(documents, 'document')} with ${counted(mentions, 'mention')}.`);
  if (flags.finishedOnly && documents === 0) say('No document is marked as finished.');
  if (losses.length > 0)
    say([`${writtenLabel(formatOf(flags))} could not hold everything:`, ...losses].join('\n  '));
}
