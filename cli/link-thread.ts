import { parentPort, Worker, workerData } from 'node:worker_threads';
import { expose, wrap } from 'comlink';
import { endpoint } from '../builder/thread-endpoint.ts';
import { InputError } from '../src/input-error.ts';
import { type Job, type JobOptions, localJob } from './link-jobs.ts';

/** Only an error's name and message cross between threads. */
function revived(error: Error): never {
  throw ['InputError', 'BackendError', 'PackFileError'].includes(error.name)
    ? new InputError(error.message)
    : error;
}

/** A job in a thread of its own, which runs this same file. */
export function threadJob(options: JobOptions): Job {
  const worker = new Worker(new URL(import.meta.url), { workerData: { linkOptions: options } });
  const job = wrap<Job>(endpoint(worker));
  const waiting = new Set<(error: Error) => void>();
  let death: Error | undefined;
  worker.on('error', (error) => {
    death = error;
    for (const reject of waiting) reject(error);
  });
  return {
    // A race against one long-lived promise would keep every batch's result alive.
    link: (batch) =>
      new Promise((resolve, reject) => {
        if (death) throw death;
        waiting.add(reject);
        job
          .link(batch)
          .catch(revived)
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }),
    stop: () => worker.terminate(),
  };
}

if (parentPort && workerData?.linkOptions) expose(localJob(workerData.linkOptions), endpoint(parentPort));
