import type { Progress } from '../builder/work.ts';
import type { DocumentRecord } from '../src/formats/document.ts';
import { extensionOf, type InputFile, metered, totalBytes } from '../src/formats/input-file.ts';
import { counted } from '../src/text/wording.ts';
import { startProgress } from './progress.ts';
import { type ReadFlags, readInputs } from './read-documents.ts';
import { reportWritten, type WriteFlags, writeOutput } from './write-documents.ts';

type Stream = AsyncIterable<DocumentRecord>;

/** All their bytes are read before their first document, and so say nothing of what is left. */
const READ_WHOLE = ['zip', 'ttl'];

const NO_PROGRESS: Progress = { update() {}, stop() {} };

/** Reads, changes and writes documents as one stream, so that memory does not grow with their number. */
export async function streamDocuments(
  label: string,
  files: readonly InputFile[],
  flags: ReadFlags & WriteFlags,
  change: (documents: Stream) => Stream,
): Promise<void> {
  const total = files.some(({ name }) => READ_WHOLE.includes(extensionOf(name)))
    ? undefined
    : totalBytes(files);
  // Results that scroll past on the terminal would tear the bar.
  const progress = process.stdout.isTTY && !flags.output ? NO_PROGRESS : startProgress(label, total);
  let bytes = 0;
  const inputs = metered(files, (count) => {
    bytes += count;
  });
  async function* changed(): AsyncGenerator<DocumentRecord> {
    let done = 0;
    for await (const document of change(readInputs(inputs, flags))) {
      if (process.stderr.isTTY) progress.update(bytes, counted(++done, 'document'));
      yield document;
    }
  }
  reportWritten(await writeOutput(changed(), flags, files).finally(progress.stop), flags);
}
