import { type ReactElement, useEffect } from 'react';
import type { PackStorage } from '../../../worker/status.ts';
import { megabytes } from '../../text/wording.ts';
import { Button } from '../components/Button.tsx';
import { toastError } from '../components/toast.ts';
import { useEngineStatus } from '../engine/status.ts';
import { freePackData, useOffline } from '../offline/offline.ts';
import {
  downloadEverything,
  isComplete,
  measurePack,
  pauseDownload,
  usePackStorage,
} from './pack-storage.ts';

const READINESS = {
  unavailable:
    'This page cannot open without the network here: that needs HTTPS, and a window that is not private.',
  preparing: 'The page is being made ready for use without the network.',
  core: 'The page opens without the network, and links the most common names.',
  ready: 'The page opens without the network, and links its bundled documents and the most common names.',
} as const;

export function PackCard(): ReactElement {
  const readiness = useOffline((state) => state.readiness);
  const { storage, problem } = usePackStorage();
  useEffect(() => void measurePack(), []);
  const isWhole = isComplete(storage) && (readiness === 'core' || readiness === 'ready');
  return (
    <section className="card stack" aria-labelledby="storage-offline">
      <h2 id="storage-offline">Offline use</h2>
      <p>
        {isWhole
          ? 'Everything is downloaded. The page opens and links any name without the network.'
          : `${READINESS[readiness]} Data for other names is fetched when a text needs it, and then kept.`}
      </p>
      {storage && <Download storage={storage} />}
      {problem && (
        <p className="notice warn" role="alert">
          The download stopped. {problem} What has arrived is kept.
        </p>
      )}
    </section>
  );
}

function Download({ storage }: { storage: PackStorage }): ReactElement {
  const download = usePackStorage((state) => state.download);
  const downloaded = useEngineStatus((status) => status.downloaded);
  const running = download === 'running' || download === 'interrupted';
  const kept = running ? (downloaded ?? storage.kept) : storage.kept;
  return (
    <>
      <progress aria-label="Pack data kept" max={storage.total} value={kept} />
      <div className="row">
        <span className="muted storage-figure">
          {megabytes(kept)} of {megabytes(storage.total)} kept
        </span>
        <span className="spacer" />
        <Button
          icon="trash"
          disabled={running || kept <= storage.core}
          onClick={() => freePackData().catch(toastError)}
        >
          Free {megabytes(Math.max(0, kept - storage.core))}
        </Button>
        {!isComplete(storage) && (
          <Button
            variant={running ? 'plain' : 'primary'}
            icon={running ? 'pause' : 'download'}
            onClick={running ? pauseDownload : downloadEverything}
          >
            {running
              ? 'Pause'
              : `${download === 'idle' ? 'Download everything' : 'Resume'} (${megabytes(storage.total - kept)})`}
          </Button>
        )}
      </div>
      <p className="muted small">
        Freeing removes pack data only. Documents, decisions and your own packs stay.
      </p>
    </>
  );
}
