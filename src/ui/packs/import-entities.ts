import { proxy, wrap } from 'comlink';
import type { Built, buildFromFile } from '../../../worker/build-own-pack.ts';
import { siteRoot } from '../../site/scope.ts';

/** Builds a pack in a worker of its own, so that linking goes on meanwhile and cancelling is immediate. */
export function importEntities(
  file: File,
  signal: AbortSignal,
  onProgress: (done: number, total: number) => void,
): Promise<Built> {
  const worker = new Worker(new URL('../../../worker/build-own-pack.ts', import.meta.url), {
    type: 'module',
  });
  return new Promise<Built>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = () =>
      reject(new Error('The importer could not be loaded. Check the connection and retry.'));
    wrap<typeof buildFromFile>(worker)(file, siteRoot().href, proxy(onProgress)).then(resolve, reject);
  }).finally(() => worker.terminate());
}
