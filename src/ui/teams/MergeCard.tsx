import { type ReactElement, useState } from 'react';
import type { Problem } from '../../formats/problem.ts';
import { counted } from '../../text/wording.ts';
import { newId } from '../../workspace/ids.ts';
import type { ProjectContents } from '../../workspace/model.ts';
import {
  annotatorOf,
  byAssignment,
  type Merge,
  mergeReturned,
  OUTCOMES,
  type Outcome,
  originalOf,
  type ReturnedFile,
  teamWorkOf,
} from '../../workspace/teams-merge.ts';
import { Button } from '../components/Button.tsx';
import { ProblemNotice } from '../components/ProblemNotice.tsx';
import { ReadFilesButton } from '../components/ReadFilesButton.tsx';
import { dispatch } from '../state/projects.ts';
import { UNNAMED } from '../state/settings.ts';
import { toastUndoable } from '../state/undo.ts';
import { readInPage } from '../transfer/read-files.ts';
import { saveRecords } from './save-records.ts';

const IDS_SHOWN = 3;

interface Waiting extends ReturnedFile {
  key: string;
  name: string;
  problems: Problem[];
}

async function read(file: File): Promise<Waiting[]> {
  const { documents: all, problems } = await readInPage([file]);
  return byAssignment(all).map((documents, i, { length }) => {
    const named = annotatorOf(documents);
    return {
      key: newId(),
      name: length > 1 ? `part ${i + 1} of ${file.name}` : file.name,
      documents,
      problems: i === 0 ? problems : [],
      // Two people who never gave a name must not pass for one.
      annotator: named === UNNAMED ? '' : (named ?? ''),
    };
  });
}

export function MergeCard({
  contents,
  annotators,
}: {
  contents: ProjectContents;
  annotators: string[];
}): ReactElement {
  const [waiting, setWaiting] = useState<Waiting[]>([]);
  const files = waiting.filter(({ documents }) => documents.length > 0);
  const named = files.map((file) => ({ ...file, annotator: file.annotator.trim() }));
  const { action, outcomes } = mergeReturned(contents, named);
  const rename = (key: string, annotator: string): void =>
    setWaiting(waiting.map((file) => (file.key === key ? { ...file, annotator } : file)));
  const merge = (): void => {
    dispatch(action);
    toastUndoable(`Merged the work on ${counted(action.changes.length, 'document')}.`);
    setWaiting([]);
  };
  return (
    <section className="card stack" aria-labelledby="teams-merge">
      <h2 id="teams-merge">
        <span className="step-number">2</span> Merge what comes back
      </h2>
      <p className="muted">
        Each person’s work is kept as it came, beside your own. Merging a file twice changes nothing, and
        later work replaces the same person’s earlier work.
      </p>
      <div className="row">
        <ReadFilesButton
          label="Choose returned files"
          onFiles={async (chosen) =>
            setWaiting([...waiting, ...(await Promise.all(chosen.map(read))).flat()])
          }
        />
      </div>
      <ProblemNotice problems={waiting.flatMap(({ problems }) => problems)} />
      {files.map(({ key, name, annotator }, i) => (
        <div key={key} className="returned">
          <label className="field">
            <span>
              Who annotated <b>{name}</b>?
            </span>
            <input value={annotator} required onChange={({ target }) => rename(key, target.value)} />
          </label>
          {named[i].annotator && <p className="small">{describe(outcomes[i])}</p>}
        </div>
      ))}
      {waiting.length > 0 && (
        <div className="row">
          <Button
            variant="primary"
            disabled={action.changes.length === 0 || named.some(({ annotator }) => !annotator)}
            onClick={merge}
          >
            Merge
          </Button>
          <Button onClick={() => setWaiting([])}>Cancel</Button>
        </div>
      )}
      {annotators.length > 0 && <People contents={contents} annotators={annotators} />}
    </section>
  );
}

function describe(outcomes: Merge['outcomes'][number]): string {
  const parts = Object.entries(outcomes).map(([outcome, ids]) => {
    const some = `${ids.slice(0, IDS_SHOWN).join(', ')}${ids.length > IDS_SHOWN ? ', …' : ''}`;
    return `${counted(ids.length, 'document')} ${OUTCOMES[outcome as Outcome]}${outcome === 'unmatched' ? ` (${some})` : ''}.`;
  });
  return parts.join(' ');
}

function People({ contents, annotators }: { contents: ProjectContents; annotators: string[] }): ReactElement {
  const versions = [...contents.documents.values()].flatMap(
    (document) => teamWorkOf(document)?.versions ?? [],
  );
  return (
    <ul className="people" aria-label="Merged work">
      {annotators.map((name) => {
        const own = versions.filter(({ annotator }) => annotator === name);
        const votes = own.reduce((sum, version) => sum + version.votes.length, 0);
        return (
          <li key={name}>
            <b className="truncate">{name}</b>
            <span className="muted">
              {counted(own.length, 'document')} ({own.filter(({ finished }) => finished).length} finished),{' '}
              {counted(votes, 'decision')}
            </span>
            <Button
              icon="download"
              aria-label={`Save the original work of ${name}`}
              onClick={() => saveRecords(name, originalOf(contents, name))}
            >
              Original
            </Button>
          </li>
        );
      })}
    </ul>
  );
}
