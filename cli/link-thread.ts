import { parentPort, workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { endpoint } from '../builder/thread-endpoint.ts';
import { type Job, type JobOptions, localJob } from './link-jobs.ts';
import { Thread } from './thread.ts';

/** A job in a thread of its own, which runs this same file. */
export function threadJob(linkOptions: JobOptions, threads: number): Job {
  const thread = new Thread<Job>(import.meta.url, { linkOptions, threads });
  return { link: (batch) => thread.call((job) => job.link(batch)), stop: () => thread.stop() };
}

if (parentPort && workerData?.linkOptions)
  expose(localJob(workerData.linkOptions, workerData.threads), endpoint(parentPort));
