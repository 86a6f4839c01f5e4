import { type Remote, wrap } from 'comlink';

/** Runs one task in a worker of its own. Ending the worker cancels the task, and frees all that it held. */
export function runInWorker<Exposed, T>(
  worker: Worker,
  task: (exposed: Remote<Exposed>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  return new Promise<T>((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = () =>
      reject(new Error('This part of the page could not be loaded. Reload the page and try again.'));
    task(wrap<Exposed>(worker)).then(resolve, reject);
  }).finally(() => worker.terminate());
}
