import { create } from 'zustand';
import { SERVICE_WORKER_FILE } from '../../site/layout.ts';
import { siteRoot } from '../../site/scope.ts';
import { toast } from '../components/toast.ts';
import { flushSaves, getWorkspace } from '../state/projects.ts';

/** `update` is a new version that has arrived whole. */
export const useUpdate = create<{ update?: ServiceWorker }>(() => ({}));

const script = new URL(SERVICE_WORKER_FILE, siteRoot()).href;

let registration: ServiceWorkerRegistration | undefined;

/** A site above this one on the same origin has a service worker that covers this path too. */
function isOwn(worker?: ServiceWorker | null): boolean {
  return worker?.scriptURL === script;
}

/** Resolves once the page would open offline, and tells whether this visit was the one to see to that. */
export async function install(): Promise<{ isNew: boolean }> {
  const { serviceWorker } = navigator;
  const found = await serviceWorker.getRegistration();
  const known = isOwn(found?.active) ? found : undefined;
  const own = known ?? (await serviceWorker.register(script));
  if (!own.active) await reaches(own.installing ?? own.waiting, 'activated');
  registration = own;
  own.onupdatefound = () => offerUpdate(own);
  offerUpdate(own);
  return { isNew: !known };
}

/** The browser looks by itself on each visit. */
export function lookForUpdate(): void {
  registration?.update().catch(() => {});
}

function offerUpdate({ installing, waiting }: ServiceWorkerRegistration): void {
  for (const update of [waiting, installing]) {
    // One that fails is dropped whole, and is tried again at the next look.
    reaches(update, 'installed').then(
      () => useUpdate.setState({ update: update as ServiceWorker }),
      () => {},
    );
  }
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

export function switchToUpdate(update: ServiceWorker): void {
  if (update.state === 'installed') update.postMessage('switch');
  else reloadIfSaved();
}

/** The old version's files go when any tab switches, so every tab follows. */
export function followUpdates(signal: AbortSignal): void {
  const { serviceWorker } = navigator;
  let before = serviceWorker.controller;
  const onTakeOver = (): void => {
    if (isOwn(before)) reloadIfSaved();
    before = serviceWorker.controller;
  };
  serviceWorker.addEventListener('controllerchange', onTakeOver, { signal });
}

async function reloadIfSaved(): Promise<void> {
  await flushSaves();
  if ((await getWorkspace()).hasUnsaved)
    toast('Your last edits are not saved. Back them up before you reload.', { tone: 'error' });
  else location.reload();
}
