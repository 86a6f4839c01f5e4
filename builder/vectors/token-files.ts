import { statSync } from 'node:fs';
import type { Remote } from 'comlink';
import type { Database } from '../database.ts';
import type { Tasks } from '../thread-tasks.ts';
import { withThreads } from '../threads.ts';
import type { Work } from '../work.ts';
import { commonestWords } from './word-list.ts';

export async function tokenise(work: Work, database: Database): Promise<void> {
  const { keys } = await commonestWords(database);
  const { threads: count } = work.settings;
  for (let i = 0; i < count; i++) {
    await database.save(
      `SELECT page, entity FROM links WHERE thread = ${i} ORDER BY serial`,
      `targets-${i}.tsv`,
    );
  }
  await withThreads(count, (threads) =>
    Promise.all(
      threads.map((thread, i) => {
        const [corpus, links] = [work.path(`corpus-${i}.tsv`), work.path(`targets-${i}.tsv`)];
        return thread.writeTokens({ corpus, links, tokens: tokenFile(work, i) }, keys);
      }),
    ),
  );
}

function tokenFile(work: Work, thread: number): string {
  return work.path(`tokens-${thread}.bin`);
}

/** Runs a task on every block of tokens, each thread on its own file. `done` is the share of all the passes. */
export async function overTokens(
  work: Work,
  label: string,
  passes: number,
  task: (thread: Remote<Tasks>, path: string, from: number, done: number) => Promise<number>,
): Promise<void> {
  const paths = Array.from({ length: work.settings.threads }, (_, i) => tokenFile(work, i));
  const total = passes * paths.reduce((sum, path) => sum + statSync(path).size, 0);
  const progress = work.reporter.progress(label, total);
  let done = 0;
  const run = async (thread: Remote<Tasks>, i: number): Promise<void> => {
    for (let pass = 0; pass < passes; pass++) {
      for (let from = 0; from < statSync(paths[i]).size; ) {
        const next = await task(thread, paths[i], from, done / total);
        done += next - from;
        from = next;
        progress.update(done);
      }
    }
  };
  await withThreads(paths.length, (threads) => Promise.all(threads.map(run))).finally(() => progress.stop());
}
