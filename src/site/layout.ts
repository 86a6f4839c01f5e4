import type { DocumentRecord } from '../formats/document.ts';

/** Where things lie in a site's folder. */
export const PAGE_FILE = 'index.html';
export const ASSET_FOLDER = 'assets/';
export const PACK_FOLDER = 'model-shards/';
export const SERVICE_WORKER_FILE = 'service-worker.js';

/** The `<meta>` tags by which `referent site` tells the page about its site. */
export const VERSION_META = 'referent-version';
export const PROJECT_META = 'referent-project';

/** What `referent site` puts at the top of the service worker, as `self.SITE`. */
export interface SiteListing {
  /** A hash of every file, the pack's manifest included. */
  version: string;
  files: { url: string; revision: string | null; integrity?: string }[];
}

/** The documents that a host ships with its site. */
export interface HostProject {
  name: string;
  documents: DocumentRecord[];
}
