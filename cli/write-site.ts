import { statSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../src/input-error.ts';
import { verified } from '../src/pack/source.ts';
import { ASSET_FOLDER, PACK_FOLDER, PAGE_FILE, SERVICE_WORKER_FILE } from '../src/site/layout.ts';
import { startProgress } from './progress.ts';
import type { SiteFiles } from './site-files.ts';

/** Marks a folder as ours to write over. */
const MARKER_FILE = '.referent-site';
/** Without it, GitHub Pages leaves out files whose names start with an underscore. */
const NO_JEKYLL_FILE = '.nojekyll';
/** These name all the others, so they come last: a folder that is being served never names a missing file. */
const LAST_FILES = [PAGE_FILE, SERVICE_WORKER_FILE];
const OWN_FOLDERS = [ASSET_FOLDER, PACK_FOLDER];

/** Writes a site into a new folder or over an earlier site, and gives its size in bytes. */
export async function writeSite(folder: string, files: SiteFiles): Promise<number> {
  await claim(folder);
  const entries = [...files].sort(([a], [b]) => LAST_FILES.indexOf(a) - LAST_FILES.indexOf(b));
  const progress = startProgress('Writing the site', entries.length);
  let size = 0;
  try {
    for (const [done, [path, file]] of entries.entries()) {
      const bytes = typeof file === 'string' ? await verified(basename(file), await readFile(file)) : file;
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), bytes);
      size += bytes.length;
      progress.update(done + 1);
    }
  } finally {
    progress.stop();
  }
  for (const own of OWN_FOLDERS) await removeStale(folder, own, files);
  return size;
}

async function claim(folder: string): Promise<void> {
  if (statSync(folder, { throwIfNoEntry: false })?.isFile())
    throw new InputError(
      `${folder} is a file. Name a folder for the site, and give documents with --project.`,
    );
  await mkdir(folder, { recursive: true });
  const names = await readdir(folder);
  const foreign = names.find((name) => !name.startsWith('.') && name !== 'CNAME');
  if (foreign && !names.includes(MARKER_FILE)) {
    throw new InputError(`${folder} holds other files, such as ${foreign}. Name a new or empty folder.`);
  }
  for (const name of [MARKER_FILE, NO_JEKYLL_FILE]) await writeFile(join(folder, name), '');
}

async function removeStale(folder: string, own: string, files: SiteFiles): Promise<void> {
  for (const entry of await readdir(join(folder, own), { withFileTypes: true })) {
    if (entry.isFile() && !files.has(own + entry.name)) await rm(join(folder, own, entry.name));
  }
}
