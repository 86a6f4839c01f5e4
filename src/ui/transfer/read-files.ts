import { proxy } from 'comlink';
import type { ReadDocumentsOptions } from '../../formats/read-all.ts';
import { type ChosenFile, fromPicker } from './chosen-files.ts';
import { inWorker } from './in-worker.ts';
import type { FilesRead } from './transfer-worker.ts';

export interface Watching {
  signal?: AbortSignal;
  onPercent?(percent: number): void;
}

export function readChosen(
  files: ChosenFile[],
  options: ReadDocumentsOptions,
  { signal, onPercent }: Watching = {},
): Promise<FilesRead> {
  const report = proxy((percent: number) => onPercent?.(percent));
  return inWorker((tasks) => tasks.read(files, options, report), signal);
}

/** Reads files of any format, off the main thread. */
export function readInPage(files: Iterable<File>): Promise<FilesRead> {
  return readChosen(fromPicker(files), {});
}
