import { loadavg } from 'node:os';
import { Command } from 'commander';
import { readDocuments } from '../cli/read-documents.ts';
import type { DocumentRecord } from '../src/formats/document.ts';
import { FORMATS, WRITE_FORMATS, type WriteFormat, writtenLabel } from '../src/formats/formats.ts';
import { memoryFile } from '../src/formats/input-file.ts';
import { readFiles } from '../src/formats/read.ts';
import { writeDocuments } from '../src/formats/write.ts';
import { Offsets } from '../src/text/offsets.ts';
import { printHead, printRow } from './print-table.ts';

const GROWTH = 10;
/** These are for people to read, and do not come back as they were written. */
const NOT_READ_BACK: WriteFormat[] = ['csv', 'html'];

async function cpuMilliseconds<T>(work: () => Promise<T>): Promise<[number, T]> {
  const before = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return [(user + system) / 1000, result];
}

function mentionsIn(documents: readonly DocumentRecord[]): number {
  return documents.reduce((sum, { mentions = [] }) => sum + mentions.length, 0);
}

function copies(documents: readonly DocumentRecord[]): DocumentRecord[] {
  const copy = (n: number): DocumentRecord[] => documents.map((one) => ({ ...one, id: `${one.id}-${n}` }));
  return Array.from({ length: GROWTH }, (_, n) => copy(n)).flat();
}

function joined(documents: readonly DocumentRecord[]): DocumentRecord {
  let length = 0;
  const mentions = documents.flatMap(({ text, mentions = [] }) => {
    const shift = length;
    length += new Offsets(text).length + 1;
    return mentions.map((mention) => ({
      ...mention,
      start: mention.start + shift,
      end: mention.end + shift,
    }));
  });
  return { id: 'all', text: documents.map(({ text }) => text).join('\n'), mentions };
}

/** The time to write the documents and to read them back, as a table's cell. */
async function roundTrip(documents: readonly DocumentRecord[], format: WriteFormat): Promise<string> {
  const [writing, { blob, mentions }] = await cpuMilliseconds(() => writeDocuments(documents, { format }));
  if (NOT_READ_BACK.includes(format)) return writing.toFixed(0);
  const file = memoryFile(`out.${FORMATS[format].write.extension}`, new Uint8Array(await blob.arrayBuffer()));
  let found = 0;
  const [reading] = await cpuMilliseconds(async () => {
    for await (const document of readFiles([file], { onProblem() {} })) found += mentionsIn([document]);
  });
  if (found !== mentions) throw new Error(`${format}: ${mentions} mentions were written, but ${found} read.`);
  return `${writing.toFixed(0)} / ${reading.toFixed(0)}`;
}

async function run(files: string[], { format }: { format?: WriteFormat }): Promise<void> {
  const corpus: DocumentRecord[] = [];
  for await (const document of readDocuments(files)) corpus.push(document);
  const inputs = [corpus, copies(corpus), [joined(copies(corpus))]];
  printHead(['Format', 'The corpus', `${GROWTH} copies`, `${GROWTH} copies as one document`]);
  for (const name of format ? [format] : WRITE_FORMATS) {
    // The first run loads and compiles the format's code.
    await roundTrip(corpus, name);
    const cells: string[] = [];
    for (const documents of inputs) cells.push(await roundTrip(documents, name));
    printRow([writtenLabel(name), ...cells]);
  }
  console.log(
    `\nCPU milliseconds to write / to read back. The corpus has ${corpus.length} documents and ` +
      `${mentionsIn(corpus)} mentions. Load average ${loadavg()[0].toFixed(1)}.`,
  );
}

await new Command('bench:formats')
  .description('Write a corpus in each format and read it back, at its own size and ten times that')
  .argument('<corpus...>', 'files of annotated documents')
  .option('--format <name>', 'time this format alone')
  .action(run)
  .parseAsync();
