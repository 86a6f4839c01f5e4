import type { DocumentRecord } from '../src/formats/document.ts';
import { messageOf } from '../src/input-error.ts';
import { describeLimit } from '../src/limits.ts';
import { type LinkSettings, linkRecords } from '../src/link-records.ts';
import type { Engine } from '../src/linker/linker.ts';
import { quoted } from '../src/text/wording.ts';
import { ModelsThread } from './models-thread.ts';
import { type EngineOptions, openLinker, packSources } from './open-linker.ts';
import { reportProblem } from './read-documents.ts';

export type JobOptions = EngineOptions & LinkSettings;

export interface Job {
  link(batch: DocumentRecord[]): Promise<DocumentRecord[]>;
  stop(): Promise<unknown>;
}

/** A job has one thread that finds candidates, and if it can, a second that runs the models. */
export const THREADS_A_JOB = 2;
/** Batches that a job has in hand, so that neither of its threads waits for the other. */
const IN_HAND = 2;

/** A job in this thread. Its engine starts at once, while the input is still being read. */
export function localJob(options: JobOptions, threads: number): Job {
  const models = threads > 1 ? new ModelsThread() : undefined;
  const opening = awaitedLater(models ? openBeside(models, options) : openLinker(options));
  return {
    link: async (batch) => linkRecords(await opening, batch, options),
    stop: async () => models?.stop(),
  };
}

async function openBeside(models: ModelsThread, { pack, backend }: EngineOptions): Promise<Engine> {
  const { Engine, openPacks } = await import('../src/linker/linker.ts');
  const packs = await openPacks(packSources(pack));
  return new Engine(packs, ...(await models.open(packs[0], backend)));
}

/** Keeps a rejection that comes before its `await` from ending the process. */
function awaitedLater<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}

/** A text in which too many mentions are found is so long that it ended its batch. The others are linked. */
function linkWithinLimit(job: Job, batch: DocumentRecord[]): Promise<DocumentRecord[]> {
  return job.link(batch).catch((error: unknown) => {
    if (messageOf(error) !== describeLimit('documentMentions')) throw error;
    const file = `Document ${quoted(batch[batch.length - 1].id)}`;
    reportProblem({ file, severity: 'error', message: `${messageOf(error)} Document left out.` });
    return job.link(batch.slice(0, -1));
  });
}

/** Deals batches to jobs in turn, and gives the documents back in their order. A job starts at its first batch. */
export async function* linkInJobs(
  batches: AsyncIterable<DocumentRecord[]>,
  threads: number,
  options: JobOptions,
): AsyncGenerator<DocumentRecord> {
  const count = Math.ceil(threads / THREADS_A_JOB);
  const jobs = [localJob(options, threads)];
  const running: Promise<DocumentRecord[]>[] = [];
  const ahead = threads > 1 ? IN_HAND * count : 1;
  let turn = 0;
  try {
    for await (const batch of batches) {
      jobs[turn] ??= (await import('./link-thread.ts')).threadJob(options, threads - turn * THREADS_A_JOB);
      running.push(awaitedLater(linkWithinLimit(jobs[turn], batch)));
      turn = (turn + 1) % count;
      if (running.length >= ahead) yield* await (running.shift() ?? []);
    }
    for (const linked of running) yield* await linked;
  } finally {
    await Promise.all(jobs.map((job) => job.stop()));
  }
}
