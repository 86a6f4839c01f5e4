import { type ReactElement, useCallback, useMemo, useState } from 'react';
import type { DocumentRecord } from '../../formats/document.ts';
import { stemOf } from '../../formats/input-file.ts';
import type { ReadDocumentsOptions } from '../../formats/read-all.ts';
import { counted } from '../../text/wording.ts';
import { Button } from '../components/Button.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { ErrorNotice } from '../components/ErrorNotice.tsx';
import { toast, toastError } from '../components/toast.ts';
import { EXAMPLES_ID } from '../examples/examples.ts';
import { addProject, importRecords } from '../state/projects.ts';
import { useProject, useWorkbench } from '../state/store.ts';
import { useTask } from '../state/use-task.ts';
import { fromEntries, fromPicker } from './chosen-files.ts';
import { FilePicker } from './FilePicker.tsx';
import { Preview } from './Preview.tsx';
import { Problems } from './Problems.tsx';
import { ReadOptions } from './ReadOptions.tsx';
import { readChosen } from './read-files.ts';
import { resolveInPage } from './resolve-in-page.ts';
import './transfer.css';

interface ImportDialogProps {
  files?: File[];
  /** A drop's entries, which unlike its files reach into folders. */
  dropped?: FileSystemEntry[];
  onClose(): void;
}

export default function ImportDialog({ files, dropped, onClose }: ImportDialogProps): ReactElement {
  const [picked, setPicked] = useState<File[]>();
  const chosen = files?.length ? files : picked;
  if (chosen) return <Import files={chosen} dropped={dropped} onClose={onClose} />;
  return (
    <Dialog title="Import" onClose={onClose}>
      <FilePicker onChoose={setPicked} />
    </Dialog>
  );
}

function RepeatedIds({ documents }: { documents: readonly DocumentRecord[] }): ReactElement | null {
  const present = useWorkbench(({ contents }) => contents.documents);
  const count = useMemo(() => {
    const names = new Set(Array.from(present.values(), ({ name }) => name));
    return documents.filter(({ id }) => names.has(id)).length;
  }, [present, documents]);
  if (count === 0) return null;
  return (
    <p className="notice warn">
      The open project already has the id of {counted(count, 'document')}. Adding to it keeps both.
    </p>
  );
}

function Import({ files, dropped, onClose }: ImportDialogProps & { files: File[] }): ReactElement {
  const project = useProject();
  const [options, setOptions] = useState<ReadDocumentsOptions>({});
  const [percent, setPercent] = useState<number>();
  const [isImporting, setImporting] = useState(false);
  const read = useCallback(
    async (signal: AbortSignal) => {
      const chosen = dropped?.length ? await fromEntries(dropped) : fromPicker(files);
      const result = await readChosen(chosen, options, { signal, onPercent: setPercent });
      setPercent(undefined);
      return { ...result, documents: await resolveInPage(result.documents) };
    },
    [files, dropped, options],
  );
  const { value, error, isRunning } = useTask(read);
  const documents = value?.documents ?? [];
  const names = [...new Set(files.map((file) => file.webkitRelativePath.split('/')[0] || file.name))];
  const isReady = !isRunning && !isImporting && documents.length > 0;

  async function finish(add: () => unknown): Promise<void> {
    setImporting(true);
    try {
      await add();
      toast(`Imported ${counted(documents.length, 'document')}.`);
      onClose();
    } catch (failure) {
      toastError(failure);
      setImporting(false);
    }
  }

  // A person's documents are seldom meant to be exported with our examples.
  const isApart = project?.id === EXAMPLES_ID;
  const newButton = (
    <Button
      key="new"
      variant={isApart ? 'primary' : undefined}
      disabled={!isReady}
      onClick={() => finish(() => addProject(stemOf({ name: names[0] }), documents))}
    >
      Import as a new project
    </Button>
  );
  const addButton = (
    <Button
      key="add"
      variant={isApart ? undefined : 'primary'}
      className="import-add"
      disabled={!isReady || !project}
      onClick={() => finish(() => importRecords(documents))}
    >
      <span className="truncate">Add to “{project?.name}”</span>
    </Button>
  );

  return (
    <Dialog
      wide
      title={`Import ${names.length === 1 ? `“${names[0]}”` : counted(names.length, 'file')}`}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          {isApart ? [addButton, newButton] : [newButton, addButton]}
        </>
      }
    >
      <ReadOptions options={options} formats={[...(value?.formats.keys() ?? [])]} onChange={setOptions} />
      {(isRunning || isImporting) && <progress aria-label="Reading" max={100} value={percent} />}
      {error && <ErrorNotice>{error}</ErrorNotice>}
      {value && documents.length === 0 && (
        <ErrorNotice>No document could be read. Try other settings above, or other files.</ErrorNotice>
      )}
      {value && value.problems.length > 0 && <Problems problems={value.problems} />}
      {!isImporting && <RepeatedIds documents={documents} />}
      {documents.length > 0 && <Preview documents={documents} />}
    </Dialog>
  );
}
