import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { type Command, Option } from 'commander';
import { isClutter } from '../src/formats/clutter.ts';
import type { DocumentRecord } from '../src/formats/document.ts';
import type { ReadSettings } from '../src/formats/draft.ts';
import { READ_FORMATS, type ReadFormat } from '../src/formats/formats.ts';
import { type InputFile, sortedByName, withDistinctNames } from '../src/formats/input-file.ts';
import { describePlace, type Problem } from '../src/formats/problem.ts';
import { readFiles } from '../src/formats/read.ts';
import { OFFSET_UNITS } from '../src/formats/units.ts';
import { InputError, messageOf } from '../src/input-error.ts';
import { say } from './progress.ts';

export interface ReadFlags extends ReadSettings {
  from?: ReadFormat;
}

export const STANDARD_INPUT = 'standard input';

export function withReadOptions(command: Command): Command {
  return command
    .addOption(new Option('--from <format>', 'the input format (default: recognised)').choices(READ_FORMATS))
    .option('--text-field <name>', 'the column or JSON field that holds the text')
    .option('--id-field <name>', "the column or JSON field that holds the document's id")
    .addOption(
      new Option('--offsets <unit>', 'what offsets count, if the file leaves it open').choices(OFFSET_UNITS),
    );
}

export function diskFile(path: string): InputFile {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`${path}: no such file or folder.`);
  return {
    path: path.replaceAll(sep, '/'),
    name: basename(path),
    size: stats.isFile() ? stats.size : undefined,
    async *stream() {
      try {
        yield* createReadStream(path);
      } catch (error) {
        throw new InputError(`Cannot be read: ${messageOf(error)}.`);
      }
    },
  };
}

/** Links to folders are not followed, since they may lead in a circle. */
function* filesUnder(root: string, folder = ''): Generator<InputFile> {
  for (const entry of sortedByName(readdirSync(join(root, folder), { withFileTypes: true }))) {
    const name = folder + entry.name;
    const path = join(root, name);
    if (isClutter(name)) continue;
    if (entry.isDirectory()) yield* filesUnder(root, `${name}/`);
    else if (isFile(path)) yield { ...diskFile(path), name, found: true };
    else reportProblem({ file: path, severity: 'warning', message: 'Not a plain file. Passed over.' });
  }
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

function filesAt(path: string): InputFile[] {
  if (path === '-') return [{ path: STANDARD_INPUT, name: 'stdin', stream: () => process.stdin }];
  if (!existsSync(path) || !statSync(path).isDirectory()) return [diskFile(path)];
  const files = [...filesUnder(path)];
  if (files.length === 0) throw new InputError(`${path}: the folder is empty.`);
  return files;
}

/** The files that the paths name. A missing one is refused before any is read. */
export function inputFiles(paths: readonly string[]): InputFile[] {
  return withDistinctNames(paths.flatMap(filesAt));
}

/** An error left something out, so the command fails, once it has done the rest. */
export function reportProblem(problem: Problem): void {
  say(`${describePlace(problem)}: ${problem.severity}: ${problem.message}`);
  if (problem.severity === 'error') process.exitCode = 1;
}

export function readInputs(
  files: readonly InputFile[],
  flags: ReadFlags = {},
): AsyncGenerator<DocumentRecord> {
  const { from: format, textField, idField, offsets } = flags;
  const lookFor = (path: string): InputFile | undefined => (isFile(path) ? diskFile(path) : undefined);
  return readFiles(files, { format, textField, idField, offsets, lookFor, onProblem: reportProblem });
}

/** Streams the documents of files, folders, zips and `-`, and prints each problem as it is met. */
export function readDocuments(paths: readonly string[], flags?: ReadFlags): AsyncGenerator<DocumentRecord> {
  return readInputs(inputFiles(paths), flags);
}

/** All the documents at one path. */
export async function documentsAt(path: string, flags?: ReadFlags): Promise<DocumentRecord[]> {
  const documents: DocumentRecord[] = [];
  for await (const document of readDocuments([path], flags)) documents.push(document);
  return documents;
}
