import { counted } from '../../text/wording.ts';
import type { Backup } from '../../workspace/backup.ts';
import { readBackup, restoreProject, writeBackup } from '../../workspace/backup.ts';
import { download } from '../components/download.ts';
import { toast } from '../components/toast.ts';
import { engine } from '../engine/engine.ts';
import { askWorker } from '../engine/supervisor.ts';
import { getWorkspace, switchProject } from '../state/projects.ts';
import { noteBackup, usePersistence } from './persistence.ts';

const BACKUP_EXTENSION = '.referent';

/** Takes in edits that could not be saved too, so it is the way out when storage fails. */
export async function backUp(): Promise<void> {
  const workspace = await getWorkspace();
  const projects = await Promise.all(workspace.state.projects.map(({ id }) => workspace.snapshot(id)));
  const packs = await ownPacks().catch((): Backup['packs'] => {
    toast('Your own packs could not be read, so this backup holds your projects alone.', { tone: 'error' });
    return new Map();
  });
  const day = new Date().toISOString().slice(0, 10);
  download(`workspace-${day}${BACKUP_EXTENSION}`, await writeBackup({ projects, packs }));
  noteBackup();
}

function ownNamespaces(): Promise<string[]> {
  return askWorker((session) => session.ownNamespaces());
}

async function ownPacks(): Promise<Backup['packs']> {
  const packs: Backup['packs'] = new Map();
  for (const namespace of await ownNamespaces()) packs.set(namespace, await engine.packFiles(namespace));
  return packs;
}

/** Gives a sentence on what it did. */
export async function restore(file: File): Promise<string> {
  const { projects, packs } = await readBackup(file);
  const workspace = await getWorkspace();
  const added: string[] = [];
  for (const snapshot of projects) {
    const id = await restoreProject(workspace, snapshot);
    if (id) added.push(id);
  }
  const shown = workspace.state.projects.findLast(({ id, deleted }) => added.includes(id) && !deleted);
  if (shown) await switchProject(shown.id);
  const here = packs.size > 0 ? await ownNamespaces() : [];
  const missing = [...packs].filter(([namespace]) => !here.includes(namespace));
  for (const [, files] of missing) await engine.addPack(files);
  usePersistence.setState({ evicted: false });
  const same = projects.length - added.length;
  return [
    `Restored ${counted(added.length, 'project')}${missing.length > 0 ? ` and ${counted(missing.length, 'pack')}` : ''}.`,
    same > 0 ? ` Left out ${counted(same, 'project')} already here unchanged.` : '',
  ].join('');
}
