import { Worker } from 'node:worker_threads';
import { type Remote, wrap } from 'comlink';
import { endpoint } from './thread-endpoint.ts';
import type { Tasks } from './thread-tasks.ts';

/** Lends some worker threads to a job, and stops them when it ends or one of them dies. */
export async function withThreads<T>(
  count: number,
  job: (threads: Remote<Tasks>[]) => Promise<T>,
): Promise<T> {
  const url = new URL('./thread-tasks.js', import.meta.url);
  const workers = Array.from({ length: count }, () => new Worker(url));
  const died = new Promise<never>((_, reject) => {
    for (const worker of workers) worker.on('error', reject);
  });
  try {
    return await Promise.race([job(workers.map((worker) => wrap<Tasks>(endpoint(worker)))), died]);
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
