import { readdirSync, rmSync, statSync } from 'node:fs';
import { readPages } from '../dump/pages.ts';
import { withThreads } from '../threads.ts';
import type { Work } from '../work.ts';

/** Reads the dumps, and deals their pages to the threads in turn, so that the split is repeatable. */
export async function parseDumps(work: Work): Promise<void> {
  const { dumps, threads: count, heldOut, seed } = work.settings;
  // An earlier run may have used more threads.
  for (const name of readdirSync(work.folder)) if (/^[a-z-]+-\d+\.tsv$/.test(name)) rmSync(work.path(name));
  const total = dumps.includes('-') ? undefined : dumps.reduce((sum, path) => sum + statSync(path).size, 0);
  const progress = work.reporter.progress('Reading pages', total);
  let bytes = 0;
  let pages = 0;
  try {
    await withThreads(count, async (threads) => {
      const busy = threads.map((thread, i) => thread.openCorpus(work.folder, i, heldOut, seed));
      let turn = 0;
      for (const path of dumps) {
        for await (const chunk of readPages(path, (read) => (bytes += read))) {
          await busy[turn];
          busy[turn] = threads[turn].addPages(chunk);
          turn = (turn + 1) % count;
          pages += chunk.length;
          progress.update(bytes, `${pages} pages`);
        }
      }
      await Promise.all(busy);
      await Promise.all(threads.map((thread) => thread.closeCorpus()));
    });
  } finally {
    progress.stop();
  }
  work.reporter.say(`Read ${pages} pages.`);
}
