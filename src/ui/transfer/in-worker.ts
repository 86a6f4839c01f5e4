import type { Remote } from 'comlink';
import { runInWorker } from '../engine/run-in-worker.ts';
import type { TransferTasks } from './transfer-worker.ts';

/** Reads or writes files off the main thread. */
export function inWorker<T>(
  task: (tasks: Remote<TransferTasks>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  const worker = new Worker(new URL('./transfer-worker.ts', import.meta.url), { type: 'module' });
  return runInWorker(worker, task, signal);
}
