import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../src/input-error.ts';
import { allFiles, parseManifest } from '../src/pack/manifest.ts';
import { MANIFEST_FILE } from '../src/pack/source.ts';
import {
  ASSET_FOLDER,
  type HostProject,
  PACK_FOLDER,
  PAGE_FILE,
  PROJECT_META,
  SERVICE_WORKER_FILE,
  type SiteListing,
  VERSION_META,
} from '../src/site/layout.ts';
import { packFolder } from './pack-folder.ts';

/** Where `npm install` builds the page, beside the compiled command line. */
export const PAGE_FOLDER = fileURLToPath(new URL('../page', import.meta.url));

/** By path within the site: a file's bytes or, for the pack's many shards, its path on disk. */
export type SiteFiles = Map<string, Uint8Array | string>;

export interface SiteParts {
  /** The folder that Vite built. */
  page: string;
  pack: string;
  project?: HostProject;
}

function sha256(bytes: Uint8Array | string, encoding: 'hex' | 'base64'): string {
  return createHash('sha256').update(bytes).digest(encoding);
}

/** The whole static site, to be served as it is or written to a folder. */
export async function siteFiles({ page, pack, project }: SiteParts): Promise<SiteFiles> {
  if (!existsSync(join(page, PAGE_FILE)))
    throw new InputError('The page is not built yet: run "npm run compile".');
  const folder = packFolder(pack);
  const app = await readFolder(page);
  const manifest = await readFile(join(folder, MANIFEST_FILE));
  app.set(PACK_FOLDER + MANIFEST_FILE, manifest);
  const tags = project ? meta(PROJECT_META, addProject(app, project)) : '';
  const listing = listingOf(app);
  const head = `${tags}${meta(VERSION_META, listing.version)}</head>`;
  const shards = allFiles(parseManifest(manifest)).map(
    ({ name }) => [PACK_FOLDER + name, join(folder, name)] as const,
  );
  return new Map<string, Uint8Array | string>([
    ...shards,
    ...app,
    [PAGE_FILE, Buffer.from(String(app.get(PAGE_FILE)).replace('</head>', head))],
    [
      SERVICE_WORKER_FILE,
      Buffer.from(`self.SITE=${JSON.stringify(listing)};\n${app.get(SERVICE_WORKER_FILE)}`),
    ],
  ]);
}

async function readFolder(folder: string): Promise<Map<string, Buffer>> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  const read = async (path: string): Promise<[string, Buffer]> => [
    relative(folder, path).replaceAll(sep, '/'),
    await readFile(path),
  ];
  return new Map(await Promise.all(paths.sort().map(read)));
}

function addProject(app: Map<string, Buffer>, project: HostProject): string {
  const json = JSON.stringify(project);
  const path = `${ASSET_FOLDER}project-${sha256(json, 'hex').slice(0, 16)}.json`;
  app.set(path, Buffer.from(json));
  return path;
}

function meta(name: string, content: string): string {
  return `<meta name="${name}" content="${content}">`;
}

function listingOf(app: Map<string, Buffer>): SiteListing {
  const hashes = Array.from(app, ([url, bytes]) => ({ url, hash: sha256(bytes, 'base64') }));
  const version = sha256(JSON.stringify(hashes), 'hex').slice(0, 16);
  const files = hashes
    .filter(({ url }) => url !== SERVICE_WORKER_FILE)
    .map(({ url, hash }) => {
      // Some hosts rewrite HTML, so the page is checked by the version in it and not by a hash.
      if (url === PAGE_FILE) return { url, revision: version };
      // An asset's name holds its hash, so the copy that the page has just fetched will do.
      return { url, revision: url.startsWith(ASSET_FOLDER) ? null : hash, integrity: `sha256-${hash}` };
    });
  return { version, files };
}
