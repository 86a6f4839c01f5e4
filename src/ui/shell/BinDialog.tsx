import { type ReactElement, useState } from 'react';
import type { Project } from '../../workspace/model.ts';
import { Button } from '../components/Button.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { toastError } from '../components/toast.ts';
import { closeDialog } from '../state/dialogs.ts';
import { getWorkspace, switchProject } from '../state/projects.ts';
import { useWorkbench } from '../state/store.ts';

export function restoreProject(id: string): void {
  closeDialog();
  getWorkspace()
    .then((workspace) => workspace.updateProject(id, { deleted: undefined }))
    .then(() => switchProject(id))
    .catch(toastError);
}

function BinRow({ project: { id, name } }: { project: Project }): ReactElement {
  const [asked, setAsked] = useState(false);
  const erase = (): void =>
    void getWorkspace()
      .then((workspace) => workspace.eraseProject(id))
      .catch(toastError);
  return (
    <div className="row">
      <span className="truncate spacer">{name}</span>
      {/* The second click of a double click is no answer. */}
      <Button variant="danger" onClick={({ detail }) => (asked && detail < 2 ? erase() : setAsked(true))}>
        {asked ? 'Erase for good? This cannot be undone' : 'Erase'}
      </Button>
      <Button onClick={() => restoreProject(id)}>Restore</Button>
    </div>
  );
}

export function BinDialog(): ReactElement {
  const binned = useWorkbench((state) => state.projects).filter(({ deleted }) => deleted);
  return (
    <Dialog title="Deleted projects" onClose={closeDialog}>
      {binned.map((project) => (
        <BinRow key={project.id} project={project} />
      ))}
      {binned.length === 0 && <p className="muted">The bin is empty.</p>}
    </Dialog>
  );
}
