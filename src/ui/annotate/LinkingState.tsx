import type { ReactElement } from 'react';
import { megabytes } from '../../text/wording.ts';
import { Button } from '../components/Button.tsx';
import { useEngineStatus } from '../engine/status.ts';
import { linkAgain, useLinking } from '../linking/live.ts';

/** What the text is waiting for: the pack, the linker, or another try. */
export function LinkingState(): ReactElement {
  const { phase, loaded, total } = useEngineStatus();
  const { busy, error } = useLinking();
  const isFetching = phase === 'loading' && loaded < total;
  return (
    <div className="linking-state">
      {phase === 'loading' && (
        <label>
          <progress value={isFetching ? loaded : undefined} max={total || undefined} />
          <span>
            {isFetching
              ? `Loading the knowledge pack: ${megabytes(loaded)} of ${megabytes(total)}`
              : 'Starting the linker…'}
          </span>
        </label>
      )}
      {phase === 'ready' && busy && <progress className="after-a-while" aria-label="Linking" />}
      {error && (
        <div className="notice bad site-notice" role="alert">
          <p>This text could not be linked. {error}</p>
          <Button onClick={linkAgain}>Try again</Button>
        </div>
      )}
    </div>
  );
}
