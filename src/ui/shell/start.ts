import { toastError } from '../components/toast.ts';
import { EXAMPLES, EXAMPLES_ID } from '../examples/examples.ts';
import { startLinking } from '../linking/live.ts';
import { listenForKeys } from '../state/keys.ts';
import { modelColour } from '../state/models.ts';
import { addProject, flushSaves, getWorkspace, switchProject } from '../state/projects.ts';
import { type Settings, useSettings } from '../state/settings.ts';
import { openBundledProject } from '../storage/bundled-project.ts';
import { checkForEviction } from '../storage/persistence.ts';

export async function start(): Promise<void> {
  applyTheme(useSettings.getState());
  useSettings.subscribe(applyTheme);
  listenForKeys();
  startLinking();
  const workspace = await getWorkspace();
  checkForEviction(workspace.state);
  addEventListener('beforeunload', (event) => workspace.hasUnsaved && event.preventDefault());
  document.addEventListener('visibilitychange', flushSaves);
  await openSomeProject();
  addEventListener('hashchange', followLink);
  await followLink();
}

function applyTheme({ theme, model }: Settings): void {
  document.documentElement.dataset.theme = theme;
  document.documentElement.style.setProperty('--suggested', modelColour(model));
}

/** The project that was last open, or else the newest. A first visit gets the host's documents or the examples. */
export async function openSomeProject(): Promise<void> {
  const { projects } = (await getWorkspace()).state;
  const live = projects.filter(({ deleted }) => !deleted);
  const project = live.find(({ id }) => id === useSettings.getState().projectId) ?? live.at(-1);
  if (project) await switchProject(project.id);
  else if (projects.length > 0) await addProject('My project', []);
  else if (!(await openBundledProject())) await addProject('Examples', EXAMPLES, { id: EXAMPLES_ID });
}

async function followLink(): Promise<void> {
  if (!location.hash) return;
  await import('../examples/shared-link.ts').then(({ openSharedLink }) => openSharedLink()).catch(toastError);
}
