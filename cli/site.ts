import { parse } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../src/input-error.ts';
import type { HostProject } from '../src/site/layout.ts';
import { counted, megabytes } from '../src/text/wording.ts';
import { SHIPPED_PACK } from './pack-folder.ts';
import { say } from './progress.ts';
import { documentsAt, type ReadFlags, withReadOptions } from './read-documents.ts';
import { PAGE_FOLDER, siteFiles } from './site-files.ts';
import { writeSite } from './write-site.ts';

interface SiteFlags extends ReadFlags {
  pack?: string;
  project?: string;
  name?: string;
}

export function register(program: Command): void {
  const command = program
    .command('site')
    .description('write the page and its pack as a static site that works offline')
    .argument('<dir>', 'a new or empty folder, or one that holds an earlier site')
    .option('--project <file>', 'documents to ship with the site: a file, folder or zip in any format')
    .option('--name <name>', "the project's name (default: the file's)")
    .option('--pack <dir>', 'the pack to serve (default: the shipped one)');
  withReadOptions(command).action(site);
}

async function site(folder: string, flags: SiteFlags): Promise<void> {
  const project = flags.project === undefined ? undefined : await readProject(flags.project, flags);
  const files = await siteFiles({ page: PAGE_FOLDER, pack: flags.pack ?? SHIPPED_PACK, project });
  const bytes = await writeSite(folder, files);
  const documents = project ? `, with ${counted(project.documents.length, 'document')}` : '';
  say(`Wrote ${counted(files.size, 'file')} (${megabytes(bytes)}) to ${folder}${documents}.`);
  say('Copy the folder to any static host, at any path. Offline use needs HTTPS.');
}

async function readProject(path: string, flags: SiteFlags): Promise<HostProject> {
  const documents = await documentsAt(path, flags);
  // Visitors would never learn what had been left out.
  if (process.exitCode) throw new InputError(`No site was written, since ${path} has errors.`);
  if (documents.length === 0) throw new InputError(`No site was written, since ${path} holds no documents.`);
  return { name: flags.name ?? parse(path).name, documents };
}
