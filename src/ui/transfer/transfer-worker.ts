import { expose } from 'comlink';
import type { ReadFormat } from '../../formats/formats.ts';
import { blobFile, metered, sortedByName, totalBytes, withDistinctNames } from '../../formats/input-file.ts';
import { type DocumentsRead, type ReadDocumentsOptions, readAll } from '../../formats/read-all.ts';
import { writeDocuments } from '../../formats/write.ts';
import { checkLimit } from '../../limits.ts';
import { tally } from '../../maps.ts';
import type { ChosenFile } from './chosen-files.ts';

export interface FilesRead extends DocumentsRead {
  /** How many files were read as each format. */
  formats: Map<ReadFormat, number>;
}

async function read(
  chosen: ChosenFile[],
  options: ReadDocumentsOptions,
  onPercent: (percent: number) => void,
): Promise<FilesRead> {
  const files = sortedByName(
    withDistinctNames(chosen.map(({ file, ...place }) => ({ ...blobFile(place.name, file), ...place }))),
  );
  const total = totalBytes(files);
  checkLimit('importBytes', total);
  let done = 0;
  const percent = (): number => Math.floor((100 * done) / total);
  const inputs = metered(files, (count) => {
    const before = percent();
    done += count;
    if (percent() > before) onPercent(percent());
  });
  const formats = new Map<ReadFormat, number>();
  const onFile = (format: ReadFormat): unknown => tally(formats, format);
  return { ...(await readAll(inputs, { ...options, onFile })), formats };
}

/** Parsers and writers run here, so that the page neither loads them at first nor freezes while they work. */
const tasks = { read, write: writeDocuments };

export type TransferTasks = typeof tasks;

expose(tasks);
