import { create } from 'zustand';
import { SERVICE_WORKER_FILE, VERSION_META } from '../../site/layout.ts';
import { siteRoot } from '../../site/scope.ts';
import { readSetting, writeSetting } from '../../site/settings.ts';
import { toast } from '../components/toast.ts';
import { useEngineStatus } from '../engine/status.ts';
import { askWorker, restartEngine, retryLater } from '../engine/supervisor.ts';
import { flushSaves, getWorkspace } from '../state/projects.ts';
import { measurePack } from '../storage/pack-storage.ts';
import { siteMeta } from './site-meta.ts';

interface OfflineState {
  /**
   * `core`: the page opens offline and links the core's names. `ready`: its bundled documents link too.
   * `unavailable`: the browser offers no service worker, as on plain HTTP.
   */
  readiness: 'unavailable' | 'preparing' | 'core' | 'ready';
  online: boolean;
  /** A new version has arrived whole. */
  update?: ServiceWorker;
}

const version = siteMeta(VERSION_META);

export const useOffline = create<OfflineState>(() => ({
  readiness: version && 'serviceWorker' in navigator ? 'preparing' : 'unavailable',
  online: navigator.onLine,
}));

let preparing = false;

/** Starts once the engine is up, so as not to compete with the first text, and again after each failure. */
export function keepOfflineReady(): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  for (const type of ['online', 'offline']) {
    addEventListener(type, () => useOffline.setState({ online: navigator.onLine }), { signal });
  }
  if (useOffline.getState().readiness === 'unavailable') return () => listening.abort();
  let controller = navigator.serviceWorker.controller;
  const onTakeOver = (): void => {
    // The old version's files are gone, so every tab follows the one that switched.
    if (controller) reloadIfSaved();
    controller = navigator.serviceWorker.controller;
  };
  navigator.serviceWorker.addEventListener('controllerchange', onTakeOver, { signal });
  if (useEngineStatus.getState().phase !== 'loading') prepare();
  const stop = useEngineStatus.subscribe((now, before) => {
    if (now.phase !== 'loading' && (before.phase === 'loading' || now.retries !== before.retries)) prepare();
  });
  return () => {
    listening.abort();
    stop();
  };
}

async function prepare(): Promise<void> {
  if (preparing) return;
  preparing = true;
  try {
    await install();
    if (useOffline.getState().readiness === 'preparing') await keepBundledShards();
  } catch {
    retryLater();
  } finally {
    preparing = false;
  }
}

async function install(): Promise<void> {
  const { serviceWorker } = navigator;
  const found = await serviceWorker.getRegistration();
  // A site above this one on the same origin has a registration that covers this path too.
  const known = found?.scope === siteRoot().href ? found : undefined;
  const registration = known?.active ? known : await serviceWorker.register(SERVICE_WORKER_FILE);
  registration.onupdatefound = () => offerUpdate(registration);
  if (!registration.active) await reaches(registration.installing ?? registration.waiting, 'activated');
  else offerUpdate(registration);
  // A shard that has gone from the host is the sign of a new version.
  if (known && useEngineStatus.getState().retries > 0) registration.update().catch(() => {});
}

function offerUpdate({ active, installing, waiting }: ServiceWorkerRegistration): void {
  const update = installing ?? waiting;
  if (!active || !update) return;
  // One that fails is dropped whole, and the browser tries it again on the next visit.
  reaches(update, 'installed').then(
    () => useOffline.setState({ update }),
    () => {},
  );
}

function reaches(worker: ServiceWorker | null, state: ServiceWorkerState): Promise<void> {
  return new Promise((resolve, reject) => {
    const check = (): void => {
      if (worker?.state === state) resolve();
      else if (!worker || worker.state === 'redundant')
        reject(new Error('The service worker did not install.'));
    };
    worker?.addEventListener('statechange', check);
    check();
  });
}

async function keepBundledShards(): Promise<void> {
  const wereKept = readSetting('bundled-shards') === version;
  if (!wereKept && !(await (await import('./bundled-shards.ts')).fetchBundledShards())) return;
  await measurePack();
  if (useEngineStatus.getState().storageFull) return;
  writeSetting('bundled-shards', String(version));
  useOffline.setState({ readiness: 'ready' });
}

/** Frees the shards and nothing else. The next visit fetches those of the bundled documents again. */
export async function freePackData(): Promise<void> {
  await askWorker((session) => session.freePackData());
  writeSetting('bundled-shards', '');
  useOffline.setState(({ readiness }) => ({ readiness: readiness === 'ready' ? 'core' : readiness }));
  // The engine still holds shards in memory, and would never ask for them to be kept again.
  restartEngine();
  await measurePack();
}

export function switchToUpdate(update: ServiceWorker): void {
  if (update.state === 'installed') update.postMessage('switch');
  else reloadIfSaved();
}

async function reloadIfSaved(): Promise<void> {
  await flushSaves();
  if ((await getWorkspace()).hasUnsaved)
    toast('Your last edits are not saved. Back them up before you reload.', { tone: 'error' });
  else location.reload();
}
