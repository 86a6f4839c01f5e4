import { InputError } from '../input-error.ts';
import { checkLimit } from '../limits.ts';
import { counted } from '../text/wording.ts';
import { isClutter } from './clutter.ts';
import type { DocumentRecord } from './document.ts';
import type { ReadContext, ReadSettings } from './draft.ts';
import { FORMATS, type ReadFormat } from './formats.ts';
import { extensionOf, type InputFile, memoryFile, sortedByName, stemOf } from './input-file.ts';
import type { Problem } from './problem.ts';
import { recognise } from './recognise.ts';
import { settle } from './settle.ts';
import { Source } from './source.ts';
import type { Unpacked } from './zip.ts';

export interface ReadOptions extends ReadSettings {
  /** Overrides recognition. */
  format?: ReadFormat;
  onProblem(problem: Problem): void;
  /** Told each file's format as its reading starts. */
  onFile?(format: ReadFormat): void;
  /** Finds a file that was not given, such as the text beside a brat file. */
  lookFor?(path: string): InputFile | undefined;
}

interface Nesting {
  depth: number;
  unpacked?: Unpacked;
}

/** These name the files that hold their text. They go first, so that those are not read again as plain text. */
const STANDOFF = ['ann', 'xml'];

const ZIP_MAGIC = [0x50, 0x4b, 3, 4];

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** Streams the documents of any files. What cannot be read is reported, and the rest comes in. */
export function readFiles(files: readonly InputFile[], options: ReadOptions): AsyncGenerator<DocumentRecord> {
  return readSet(files, options, { depth: 0 });
}

async function* readSet(
  files: readonly InputFile[],
  options: ReadOptions,
  nesting: Nesting,
): AsyncGenerator<DocumentRecord> {
  const byPath = new Map(files.map((file) => [file.path.normalize(), file]));
  const used = new Set<InputFile>();
  const neighbourOf =
    ({ path }: InputFile): ReadContext['neighbour'] =>
    (...names) => {
      const paths = names.map((name) => folderOf(path) + name);
      const file = paths.map((at) => byPath.get(at.normalize()) ?? options.lookFor?.(at)).find(Boolean);
      if (file) used.add(file);
      return file && new Source(file, options.onProblem);
    };
  const goesFirst = ({ name }: InputFile): number => Number(STANDOFF.includes(extensionOf(name)));

  for (const file of files.toSorted((a, b) => goesFirst(b) - goesFirst(a))) {
    if (used.has(file) || (file.found && isClutter(file.name))) continue;
    const source = new Source(file, options.onProblem);
    try {
      if (await isZip(source, options)) yield* readZip(source, options, nesting);
      else yield* readFile(source, options, { ...options, neighbour: neighbourOf(file) });
    } catch (error) {
      source.reportInput(undefined, error);
    } finally {
      await source.close();
    }
  }
}

/** Standard input has no extension to go by. */
async function isZip(source: Source, { format }: ReadOptions): Promise<boolean> {
  const extension = extensionOf(source.file.name);
  return extension ? extension === 'zip' : format !== 'docx' && source.startsWith(ZIP_MAGIC);
}

async function* readZip(
  source: Source,
  options: ReadOptions,
  nesting: Nesting,
): AsyncGenerator<DocumentRecord> {
  const { depth, unpacked = { files: 0, bytes: 0 } } = nesting;
  checkLimit('zipDepth', depth + 1);
  const { unpack } = await import('./zip.ts');
  const entries = unpack(await source.bytes(), (name) => !/[/\\]$/.test(name) && !isClutter(name), unpacked);
  const files = entries.map(([entry, bytes]) => {
    const name = entry.replaceAll('\\', '/');
    return { ...memoryFile(name, bytes), path: `${source.file.path}/${name}`, found: true };
  });
  if (files.length === 0) source.warn(undefined, 'The zip is empty.');
  yield* readSet(sortedByName(files), { ...options, lookFor: undefined }, { depth: depth + 1, unpacked });
}

async function* readFile(
  source: Source,
  options: ReadOptions,
  context: ReadContext,
): AsyncGenerator<DocumentRecord> {
  const format = options.format ?? (await recognise(source));
  if (!format) return source.warn(undefined, 'Not a kind of file that Referent reads. Passed over.');
  options.onFile?.(format);
  const { label, read } = FORMATS[format];
  let count = 0;
  try {
    for await (const draft of (await read.load()).read(source, context)) {
      count++;
      const id = draft.id ?? `${stemOf(source.file)}-${count}`;
      const document = source.attempt(draft.line, () => settle(draft, id, source, options.offsets));
      if (document) yield document;
    }
  } catch (error) {
    if (error instanceof InputError && count > 0)
      error.message += ` Reading stopped after ${counted(count, 'document')}.`;
    throw error;
  }
  if (count === 0 && !source.hasErrors) source.warn(undefined, `Read as ${label}, it holds no documents.`);
}
