import { create } from 'zustand';
import type { PackStorage } from '../../../worker/status.ts';
import { messageOf } from '../../input-error.ts';
import { isStorageFull } from '../../site/database.ts';
import { useEngineStatus } from '../engine/status.ts';
import { askWorker, retryLater, retryNow } from '../engine/supervisor.ts';

interface PackStorageState {
  storage?: PackStorage;
  /** `interrupted` goes on by itself when the network is back. */
  download: 'idle' | 'running' | 'paused' | 'interrupted';
  /** Why the download stopped. */
  problem?: string;
}

export const usePackStorage = create<PackStorageState>(() => ({ download: 'idle' }));

let running: AbortController | undefined;

export function isComplete(storage?: PackStorage): boolean {
  return storage !== undefined && storage.kept === storage.total;
}

export async function measurePack(): Promise<void> {
  usePackStorage.setState({
    storage: await askWorker((session) => session.packStorage()).catch(() => undefined),
  });
}

export async function downloadEverything(): Promise<void> {
  if (running) return;
  running = new AbortController();
  const { signal } = running;
  useEngineStatus.setState({ downloaded: undefined });
  usePackStorage.setState({ download: 'running', problem: undefined });
  const outcome = await askWorker((session, job) => session.downloadEverything(job), signal).then(
    (): PackStorageState => ({ download: 'idle' }),
    (error: unknown) => (signal.aborted ? ({ download: 'paused' } as const) : stoppedBy(error)),
  );
  await measurePack();
  running = undefined;
  usePackStorage.setState(outcome);
  if (outcome.download === 'idle') retryNow();
  if (outcome.download === 'interrupted') retryLater();
}

function stoppedBy(error: unknown): PackStorageState {
  if (!isStorageFull(error))
    return { download: 'interrupted', problem: `${messageOf(error)} It will be tried again.` };
  return {
    download: 'paused',
    problem: 'The browser’s storage is full. Make room on this device, then resume.',
  };
}

export function pauseDownload(): void {
  if (running) running.abort();
  else usePackStorage.setState({ download: 'paused', problem: undefined });
}

useEngineStatus.subscribe((now, before) => {
  const isInterrupted = usePackStorage.getState().download === 'interrupted';
  if (isInterrupted && now.retries !== before.retries) downloadEverything();
});
