import { type ReactElement, useState } from 'react';
import { messageOf } from '../../input-error.ts';
import { counted, dateAndTime } from '../../text/wording.ts';
import { Button } from '../components/Button.tsx';
import { FileButton } from '../components/FileButton.tsx';
import { toast, toastError } from '../components/toast.ts';
import { useWorkbench } from '../state/store.ts';
import { backUp, restore } from './backups.ts';
import { askForPersistence, usePersistence } from './persistence.ts';

async function askAgain(): Promise<void> {
  if (!(await askForPersistence()))
    toast('The browser said no. Installing this page as an app often changes that.');
}

export function WorkCard(): ReactElement {
  const { persistent, lastBackup } = usePersistence();
  const projects = useWorkbench((state) => state.projects.filter(({ deleted }) => !deleted).length);
  const [busy, setBusy] = useState(false);
  const [outcome, setOutcome] = useState<{ tone: 'good' | 'bad'; message: string }>();

  function whileBusy(work: Promise<unknown>): void {
    setBusy(true);
    work.finally(() => setBusy(false));
  }

  function onPick([file]: File[]): void {
    setOutcome(undefined);
    whileBusy(
      restore(file).then(
        (message) => setOutcome({ tone: 'good', message }),
        (error: unknown) => setOutcome({ tone: 'bad', message: `${file.name}: ${messageOf(error)}` }),
      ),
    );
  }

  return (
    <section className="card stack" aria-labelledby="storage-work">
      <h2 id="storage-work">Your work</h2>
      <p>
        {counted(projects, 'project')}, kept in this browser alone. A backup is one file with every project,
        decision and pack of your own. Restoring adds to what is here and overwrites nothing.
      </p>
      {persistent ? (
        <p className="notice good">The browser has promised to keep it until you clear this site’s data.</p>
      ) : (
        <div className="notice warn row storage-risk">
          <p>
            The browser has not promised to keep it. It may clear it when the disk runs low, when a private
            window closes, or in Safari after seven days without a visit. Back up often.
          </p>
          <Button onClick={askAgain}>Ask the browser</Button>
        </div>
      )}
      <div className="row">
        <span className="muted">
          {lastBackup ? `Last backup: ${dateAndTime(lastBackup)}` : 'No backup yet'}
        </span>
        <span className="spacer" />
        <FileButton icon="upload" field="Backup file" disabled={busy} onFiles={onPick}>
          Restore…
        </FileButton>
        <Button
          variant="primary"
          icon="download"
          disabled={busy}
          onClick={() => whileBusy(backUp().catch(toastError))}
        >
          Back up
        </Button>
      </div>
      {busy && <progress aria-label="Working" />}
      {outcome && (
        <p className={`notice ${outcome.tone}`} role={outcome.tone === 'bad' ? 'alert' : 'status'}>
          {outcome.message}
        </p>
      )}
    </section>
  );
}
