import { proxy } from 'comlink';
import type { Built, buildFromFile } from '../../../worker/build-own-pack.ts';
import { siteRoot } from '../../site/scope.ts';
import { runInWorker } from '../engine/run-in-worker.ts';

/** Builds a pack in a worker of its own, so that linking goes on meanwhile and cancelling is immediate. */
export function importEntities(
  file: File,
  signal: AbortSignal,
  onProgress: (done: number, total: number) => void,
): Promise<Built> {
  const worker = new Worker(new URL('../../../worker/build-own-pack.ts', import.meta.url), {
    type: 'module',
  });
  return runInWorker<typeof buildFromFile, Built>(
    worker,
    (build) => build(file, siteRoot().href, proxy(onProgress)),
    signal,
  );
}
