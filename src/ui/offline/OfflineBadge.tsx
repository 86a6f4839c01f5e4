import type { ReactElement } from 'react';
import { Button } from '../components/Button.tsx';
import { isComplete, usePackStorage } from '../storage/pack-storage.ts';
import { useOffline } from './offline.ts';

const LABELS = {
  unavailable: 'Needs the network',
  preparing: 'Getting ready for offline…',
  core: 'Opens offline',
  ready: 'Ready offline',
} as const;

export default function OfflineBadge({ onClick }: { onClick(): void }): ReactElement {
  const { readiness, online } = useOffline();
  const complete = usePackStorage(({ storage }) => isComplete(storage));
  const works = readiness === 'ready' || readiness === 'core';
  const label = works && complete ? 'Fully offline' : LABELS[readiness];
  return (
    <Button
      variant="quiet"
      className="small muted"
      icon={works ? 'check' : undefined}
      title="Storage, offline use and backups"
      onClick={onClick}
    >
      {online ? label : 'Offline'}
    </Button>
  );
}
