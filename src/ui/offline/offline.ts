import { create } from 'zustand';
import { VERSION_META } from '../../site/layout.ts';
import { readSetting, writeSetting } from '../../site/settings.ts';
import { useEngineStatus } from '../engine/status.ts';
import { askWorker, restartEngine } from '../engine/supervisor.ts';
import { measurePack } from '../storage/pack-storage.ts';
import { whenIdle } from './idle.ts';
import { followUpdates, install, lookForUpdate } from './registration.ts';
import { siteMeta } from './site-meta.ts';

interface OfflineState {
  /**
   * `core`: the page opens offline and links the core's names. `ready`: its bundled documents link too.
   * `unavailable`: the browser offers no service worker, as on plain HTTP.
   */
  readiness: 'unavailable' | 'preparing' | 'core' | 'ready';
  online: boolean;
}

/** Holds the version whose bundled documents have their shards kept. */
const KEPT_FOR = 'bundled-shards';

const version = siteMeta(VERSION_META);

export const useOffline = create<OfflineState>(() => ({
  readiness: version && 'serviceWorker' in navigator ? 'preparing' : 'unavailable',
  online: navigator.onLine,
}));

let preparing = false;
let freed = false;
let retryMilliseconds = 2_000;

export function keepOfflineReady(): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  for (const type of ['online', 'offline']) {
    addEventListener(type, () => useOffline.setState({ online: navigator.onLine }), { signal });
  }
  if (useOffline.getState().readiness === 'unavailable') return () => listening.abort();
  followUpdates(signal);
  prepare();
  const stop = useEngineStatus.subscribe((now, before) => {
    if (now.retries === before.retries) return;
    // A shard that has gone from the host is the sign of a new version.
    lookForUpdate();
    prepare();
  });
  return () => {
    listening.abort();
    stop();
  };
}

async function prepare(): Promise<void> {
  const { readiness } = useOffline.getState();
  const hasWork = readiness === 'preparing' || (readiness === 'core' && !freed);
  if (preparing || !hasWork) return;
  preparing = true;
  try {
    await whenIdle();
    // Chrome evicts the shards with the service worker, and leaves the settings.
    if ((await install()).isNew) writeSetting(KEPT_FOR, '');
    useOffline.setState({ readiness: (await keepBundledShards()) ? 'ready' : 'core' });
  } catch (error) {
    // A certificate that is not trusted, or a browser that is set to keep no site data.
    if (error instanceof DOMException && error.name === 'SecurityError')
      useOffline.setState({ readiness: 'unavailable' });
    else setTimeout(prepare, retryMilliseconds);
    retryMilliseconds *= 2;
  } finally {
    preparing = false;
  }
}

async function keepBundledShards(): Promise<boolean> {
  const wereFetched =
    readSetting(KEPT_FOR) === version || (await (await import('./bundled-shards.ts')).fetchBundledShards());
  await measurePack();
  if (!wereFetched || freed || useEngineStatus.getState().storageFull) return false;
  writeSetting(KEPT_FOR, String(version));
  return true;
}

/** Frees the shards and nothing else. The next visit fetches those of the bundled documents again. */
export async function freePackData(): Promise<void> {
  freed = true;
  await askWorker((session) => session.freePackData());
  writeSetting(KEPT_FOR, '');
  useOffline.setState(({ readiness }) => ({ readiness: readiness === 'ready' ? 'core' : readiness }));
  // The engine still holds shards in memory, and would never ask for them to be kept again.
  restartEngine();
  await measurePack();
}
