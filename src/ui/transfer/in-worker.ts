import { type Remote, wrap } from 'comlink';
import type { TransferTasks } from './transfer-worker.ts';

/** Runs one task in a worker of its own. Ending the worker cancels the task, and frees all that it held. */
export function inWorker<T>(
  task: (tasks: Remote<TransferTasks>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  signal?.throwIfAborted();
  const worker = new Worker(new URL('./transfer-worker.ts', import.meta.url), { type: 'module' });
  return new Promise<T>((resolve, reject) => {
    signal?.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = () =>
      reject(new Error('This part of the page could not be loaded. Reload the page and try again.'));
    task(wrap<TransferTasks>(worker)).then(resolve, reject);
  }).finally(() => worker.terminate());
}
