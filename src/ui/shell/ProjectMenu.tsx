import type { ReactElement } from 'react';
import type { Project } from '../../workspace/model.ts';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { NameDialog } from '../components/NameDialog.tsx';
import { toast, toastError } from '../components/toast.ts';
import { openDialog } from '../state/dialogs.ts';
import { showView } from '../state/navigation.ts';
import { addProject, getWorkspace, switchProject } from '../state/projects.ts';
import { useProject, useWorkbench } from '../state/store.ts';
import { BinDialog, restoreProject } from './BinDialog.tsx';
import { openSomeProject } from './start.ts';

function askForNewProject(): void {
  const onName = (name: string): void => {
    showView('annotate');
    addProject(name, []).catch(toastError);
  };
  openDialog(<NameDialog title="New project" verb="Create" onName={onName} />);
}

function askToRename({ id, name }: Project): void {
  const onName = (name: string): void =>
    void getWorkspace()
      .then((workspace) => workspace.updateProject(id, { name }))
      .catch(toastError);
  openDialog(<NameDialog title="Rename the project" verb="Rename" initial={name} onName={onName} />);
}

async function moveToBin({ id, name }: Project): Promise<void> {
  await (await getWorkspace()).updateProject(id, { deleted: true });
  await openSomeProject();
  toast(`“${name}” is in the bin.`, { action: { label: 'Undo', run: () => restoreProject(id) } });
}

export function ProjectMenu(): ReactElement | null {
  const projects = useWorkbench((state) => state.projects);
  const current = useProject();
  if (!current) return null;
  return (
    <Menu className="project-menu" title="Projects" label={<span className="truncate">{current.name}</span>}>
      {projects
        .filter(({ deleted }) => !deleted)
        .map(({ id, name }) => (
          <MenuItem key={id} checked={id === current.id} onClick={() => switchProject(id).catch(toastError)}>
            <span className="truncate">{name}</span>
          </MenuItem>
        ))}
      <hr />
      <MenuItem icon="plus" onClick={askForNewProject}>
        New project…
      </MenuItem>
      <MenuItem icon="edit" onClick={() => askToRename(current)}>
        Rename project…
      </MenuItem>
      <MenuItem icon="trash" onClick={() => moveToBin(current).catch(toastError)}>
        Delete project
      </MenuItem>
      {projects.some(({ deleted }) => deleted) && (
        <MenuItem icon="undo" onClick={() => openDialog(<BinDialog />)}>
          Deleted projects…
        </MenuItem>
      )}
    </Menu>
  );
}
