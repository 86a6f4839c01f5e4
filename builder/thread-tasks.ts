import { parentPort } from 'node:worker_threads';
import { expose } from 'comlink';
import { CorpusWriter } from './corpus/corpus-writer.ts';
import type { RawPage } from './dump/pages.ts';
import { endpoint } from './thread-endpoint.ts';
import { compressRows, learnParts, learnTopics } from './vectors/compress.ts';
import { sumContexts } from './vectors/contexts.ts';
import { trainBlock } from './vectors/skip-gram.ts';
import { writeTokens } from './vectors/token-stream.ts';

let corpus: CorpusWriter;

/** What the builder's worker threads can do. */
const tasks = {
  openCorpus(...settings: ConstructorParameters<typeof CorpusWriter>): void {
    corpus = new CorpusWriter(...settings);
  },
  addPages: (pages: RawPage[]): void => corpus.add(pages),
  closeCorpus: (): void => corpus.close(),
  writeTokens,
  trainBlock,
  sumContexts,
  learnParts,
  learnTopics,
  compressRows,
};

export type Tasks = typeof tasks;

if (parentPort) expose(tasks, endpoint(parentPort));
