import type { ReactElement } from 'react';
import type { Built } from '../../../worker/build-own-pack.ts';
import { describeProblem, type Problem } from '../../formats/problem.ts';
import { counted } from '../../text/wording.ts';
import { Button } from '../components/Button.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { download } from '../components/download.ts';
import { ErrorNotice } from '../components/ErrorNotice.tsx';
import { toastError } from '../components/toast.ts';
import { showView } from '../state/navigation.ts';
import { dismiss, replaceWith, useAdding } from './adding.ts';
import { findAgain } from './find-again.ts';

const PROBLEMS_SHOWN = 8;

function findInProject(): void {
  showView('annotate');
  findAgain().catch(toastError);
}

export function AddingStatus(): ReactElement {
  const adding = useAdding();
  return (
    <div className="packs-status" aria-live="polite">
      {adding.step === 'working' && (
        <div className="card stack">
          <div className="row">
            <span>{adding.doing}</span>
            <span className="spacer" />
            {adding.cancel && <Button onClick={adding.cancel}>Cancel</Button>}
          </div>
          <progress aria-label={adding.doing} value={adding.share} />
        </div>
      )}
      {adding.step === 'failed' && <ErrorNotice>{adding.message}</ErrorNotice>}
      {adding.step === 'added' && (
        <div className="card stack">
          <div className="row">
            <strong>{adding.summary}</strong>
            <span className="spacer" />
            <Button onClick={() => showView('annotate')}>Link a text</Button>
            <Button variant="primary" onClick={findInProject}>
              Find them in this project
            </Button>
          </div>
          {adding.problems.length > 0 && <Problems problems={adding.problems} />}
        </div>
      )}
      {adding.step === 'replacing' && <Replace built={adding.built} />}
    </div>
  );
}

function Problems({ problems }: { problems: Problem[] }): ReactElement {
  const lines = problems.toSorted((a, b) => (a.line ?? 0) - (b.line ?? 0)).map(describeProblem);
  const save = (): void => download('problems.txt', new Blob([lines.join('\n')], { type: 'text/plain' }));
  return (
    <div className="notice warn stack">
      <p>The file has {counted(lines.length, 'problem')}. Everything else came in.</p>
      <ul className="packs-problems">
        {[...new Set(lines.slice(0, PROBLEMS_SHOWN))].map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {lines.length > PROBLEMS_SHOWN && (
        <div className="row">
          <Button icon="download" onClick={save}>
            Save the whole list
          </Button>
        </div>
      )}
    </div>
  );
}

function Replace({ built }: { built: Built }): ReactElement {
  return (
    <Dialog
      title={`Replace “${built.namespace}”?`}
      onClose={dismiss}
      footer={
        <>
          <Button onClick={dismiss}>Cancel</Button>
          <Button variant="primary" onClick={() => replaceWith(built)}>
            Replace
          </Button>
        </>
      }
    >
      <p>
        A knowledge base of this name is already here. Decisions follow an entity’s id, so they carry over to
        the new version. To keep both, rename the file and add it again.
      </p>
    </Dialog>
  );
}
