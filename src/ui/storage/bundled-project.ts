import { InputError } from '../../input-error.ts';
import { type HostProject, PROJECT_META } from '../../site/layout.ts';
import { newId } from '../../workspace/ids.ts';
import { toastError } from '../components/toast.ts';
import { siteMeta } from '../offline/site-meta.ts';
import { addProject, getWorkspace, switchProject } from '../state/projects.ts';

const PROJECT_ID = 'bundled';

/** Undefined where the site was made without `--project`. */
export const bundledProjectPath = siteMeta(PROJECT_META);

export async function fetchBundledProject(path: string): Promise<HostProject> {
  try {
    return await (await fetch(path)).json();
  } catch {
    throw new InputError('This site’s documents could not be fetched. Check the network and try again.');
  }
}

/** Opens this visitor's copy of the host's documents, which it makes on the first visit. */
export async function openBundledProject(): Promise<boolean> {
  if (!bundledProjectPath) return false;
  const copy = (await getWorkspace()).state.projects.find(({ id }) => id === PROJECT_ID);
  try {
    await (copy && !copy.deleted ? switchProject(PROJECT_ID) : resetBundledProject(bundledProjectPath));
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}

/** The copy that it replaces goes to the bin, so that a reset loses nothing. */
export async function resetBundledProject(path: string): Promise<void> {
  const { name, documents } = await fetchBundledProject(path);
  const workspace = await getWorkspace();
  if (workspace.state.projects.some(({ id }) => id === PROJECT_ID)) {
    const old = await workspace.snapshot(PROJECT_ID);
    const project = {
      ...old.project,
      id: newId(),
      name: `${old.project.name} (before reset)`,
      deleted: true,
    };
    const { save } = (await workspace.addProject({ ...old, project })).state;
    if (save.status === 'failed')
      throw new InputError(`Nothing was reset, as your copy could not be set aside: ${save.message}`);
  }
  await addProject(name, documents, { id: PROJECT_ID });
}
