import { PrecacheController } from 'workbox-precaching';
import { allFiles, type Manifest, parseManifest } from '../src/pack/manifest.ts';
import { MANIFEST_FILE } from '../src/pack/source.ts';
import { PACK_FOLDER, PAGE_FILE, type SiteListing } from '../src/site/layout.ts';
import { scopedName, siteRoot } from '../src/site/scope.ts';
import { filesToCarryOver } from './pack-update.ts';
import { ShardCache } from './shard-cache.ts';

/** The few service worker types in use. TypeScript's own cannot be loaded beside the DOM's. */
interface LifeEvent extends Event {
  waitUntil(work: Promise<unknown>): void;
}
interface FetchEvent extends LifeEvent {
  request: Request;
  respondWith(response: Response | Promise<Response>): void;
}
declare const self: {
  SITE: SiteListing;
  clients: { claim(): Promise<void> };
  skipWaiting(): void;
  addEventListener(type: 'install' | 'activate' | 'message', listener: (event: LifeEvent) => void): void;
  addEventListener(type: 'fetch', listener: (event: FetchEvent) => void): void;
};

const root = siteRoot();
const pageUrl = new URL(PAGE_FILE, root).href;
const shards = new ShardCache(root);
const app = new PrecacheController({
  cacheName: scopedName('app'),
  plugins: [
    {
      // A host's cache may still hold the last version's page, which would ask for scripts that are gone.
      async cacheWillUpdate({ request, response }) {
        const isStale =
          request.url.startsWith(pageUrl) && !(await response.clone().text()).includes(self.SITE.version);
        return response.ok && !isStale ? response : null;
      },
    },
  ],
});
app.addToCacheList(self.SITE.files);

async function ownManifest(): Promise<Manifest> {
  const response = await app.matchPrecache(PACK_FOLDER + MANIFEST_FILE);
  return parseManifest(new Uint8Array(await (response as Response).arrayBuffer()));
}

/** If any file of the app or the pack fails, the browser drops this version and the last one goes on. */
async function install(event: LifeEvent): Promise<void> {
  await app.install(event);
  const [next, installed, kept] = await Promise.all([
    ownManifest(),
    shards.installedManifest(),
    shards.names(),
  ]);
  await shards.download(filesToCarryOver(next, installed, kept));
}

async function activate(event: LifeEvent): Promise<void> {
  await Promise.all([app.activate(event), self.clients.claim()]);
  const manifest = await ownManifest();
  await shards.setInstalledManifest(manifest);
  await shards.keepOnly(allFiles(manifest));
}

function respond(event: FetchEvent): void {
  const url = new URL(event.request.url);
  const file = url.pathname === root.pathname ? pageUrl : url.origin + url.pathname;
  if (url.origin !== root.origin) {
    // A static host sends no security policy with the workers' scripts, so theirs is held here.
    event.respondWith(Response.error());
  } else if (event.request.method === 'GET' && app.getCacheKeyForURL(file)) {
    event.respondWith(app.createHandlerBoundToURL(file)({ event, request: event.request, url }));
  }
}

self.addEventListener('install', (event) => event.waitUntil(install(event)));
self.addEventListener('activate', (event) => event.waitUntil(activate(event)));
self.addEventListener('fetch', respond);
// The page's only message: its user has chosen to switch to this version.
self.addEventListener('message', () => self.skipWaiting());
