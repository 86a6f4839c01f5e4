import { InputError } from '../input-error.ts';
import type { DocumentRecord } from './document.ts';
import { READ_FORMATS } from './formats.ts';
import { blobFile, type InputFile } from './input-file.ts';
import type { Problem } from './problem.ts';
import { type ReadOptions, readFiles } from './read.ts';

export type ReadDocumentsOptions = Pick<ReadOptions, 'format' | 'textField' | 'idField' | 'offsets'>;

export interface DocumentsRead {
  documents: DocumentRecord[];
  /** What did not come in as it stands, by file and line. */
  problems: Problem[];
}

export async function readAll(
  files: readonly InputFile[],
  options: Partial<ReadOptions> = {},
): Promise<DocumentsRead> {
  const read: DocumentsRead = { documents: [], problems: [] };
  const onProblem = (problem: Problem): unknown => read.problems.push(problem);
  for await (const document of readFiles(files, { onProblem, ...options })) read.documents.push(document);
  return read;
}

/** Reads files of any format, zips included. Those that belong together, as brat's do, go in one call. */
export async function readDocuments(
  files: Iterable<File>,
  options: ReadDocumentsOptions = {},
): Promise<DocumentsRead> {
  if (options.format && !READ_FORMATS.includes(options.format)) {
    throw new InputError(`"${options.format}" cannot be read. Choose from ${READ_FORMATS.join(', ')}.`);
  }
  const inputs = Array.from(files, (file) => {
    if (file instanceof File) return blobFile(file.name, file);
    throw new InputError('Give File objects, such as new File([bytes], "name.txt").');
  });
  return readAll(inputs, options);
}
