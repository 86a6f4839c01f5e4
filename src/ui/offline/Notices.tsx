import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { Button, IconButton } from '../components/Button.tsx';
import { toastError } from '../components/toast.ts';
import { useEngineStatus } from '../engine/status.ts';
import { retryNow } from '../engine/supervisor.ts';
import { showView } from '../state/navigation.ts';
import { isBackupDue, postponeReminder, usePersistence, watchWork } from '../storage/persistence.ts';
import './notices.css';
import { keepOfflineReady } from './offline.ts';
import { switchToUpdate, useUpdate } from './registration.ts';

interface NoticeProps {
  tone?: 'warn' | 'bad';
  action?: { label: string; run(): void };
  onDismiss?(): void;
  children: ReactNode;
}

function Notice({ tone, action, onDismiss, children }: NoticeProps): ReactElement | null {
  const [dismissed, setDismissed] = useState(false);
  if (dismissed) return null;
  return (
    <div className={`notice site-notice ${tone ?? ''}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <p>{children}</p>
      {action && <Button onClick={action.run}>{action.label}</Button>}
      {tone !== 'bad' && (
        <IconButton icon="close" label="Dismiss" onClick={onDismiss ?? (() => setDismissed(true))} />
      )}
    </div>
  );
}

function backUpNow(): void {
  import('../storage/backups.ts').then(({ backUp }) => backUp()).catch(toastError);
}

/** News of the engine, the browser's storage and updates. Mounting it starts the work for offline use. */
export default function Notices(): ReactElement {
  useEffect(keepOfflineReady, []);
  useEffect(watchWork, []);
  const error = useEngineStatus((status) => status.error);
  const fallback = useEngineStatus((status) => status.fallback);
  const storageFull = useEngineStatus((status) => status.storageFull);
  const update = useUpdate((state) => state.update);
  const backupDue = usePersistence(isBackupDue);
  const evicted = usePersistence((state) => state.evicted);
  return (
    <div className="site-notices">
      {error && (
        <Notice tone="bad" action={{ label: 'Try again', run: retryNow }}>
          The linker cannot start. {error} Your documents and decisions are not affected.
        </Notice>
      )}
      {fallback && <Notice tone="warn">{fallback} Linking carries on with WASM, on the CPU.</Notice>}
      {storageFull && (
        <Notice tone="warn" action={{ label: 'Open storage', run: () => showView('storage') }}>
          The browser’s storage is full, so pack data is not being kept. Linking needs the network for now.
        </Notice>
      )}
      {evicted && (
        <Notice tone="warn" action={{ label: 'Open storage', run: () => showView('storage') }}>
          The browser has cleared what this site kept, your projects included. A backup file brings them back.
        </Notice>
      )}
      {update && (
        <Notice action={{ label: 'Reload', run: () => switchToUpdate(update) }}>
          A new version is ready. Your decisions stay as they are.
        </Notice>
      )}
      {backupDue && (
        <Notice tone="warn" action={{ label: 'Back up now', run: backUpNow }} onDismiss={postponeReminder}>
          This browser has not promised to keep your work, and may clear it. Save a backup file.
        </Notice>
      )}
    </div>
  );
}
