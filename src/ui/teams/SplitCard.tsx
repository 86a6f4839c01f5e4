import { type ReactElement, useMemo, useState } from 'react';
import { messageOf } from '../../input-error.ts';
import { counted, percent } from '../../text/wording.ts';
import type { ProjectContents } from '../../workspace/model.ts';
import { recordsOf, split } from '../../workspace/teams-split.ts';
import { Button } from '../components/Button.tsx';
import { Checkbox } from '../components/Checkbox.tsx';
import { ErrorNotice } from '../components/ErrorNotice.tsx';
import { saveRecords } from './save-records.ts';

interface Props {
  contents: ProjectContents;
  projectName: string;
}

export function SplitCard({ contents: { documents }, projectName }: Props): ReactElement {
  const [typed, setTyped] = useState('');
  const [overlap, setOverlap] = useState(0.2);
  const [everyone, setEveryone] = useState(false);
  const [withSpans, setWithSpans] = useState(false);
  const { hands = [], error } = useMemo(() => {
    const names = typed.split(/[,;]/).flatMap((name) => name.trim() || []);
    const readers = everyone ? names.length : 2;
    try {
      return { hands: split([...documents.values()], { names, overlap, readers }) };
    } catch (caught) {
      return { error: messageOf(caught) };
    }
  }, [documents, typed, overlap, everyone]);

  return (
    <section className="card stack" aria-labelledby="teams-split">
      <h2 id="teams-split">
        <span className="step-number">1</span> Share out
      </h2>
      <label className="field">
        Annotators
        <input
          value={typed}
          placeholder="Their names, with commas between"
          onChange={({ target }) => setTyped(target.value)}
        />
      </label>
      <label className="field">
        <span>
          <b>Overlap</b> {percent(overlap)} of the documents go to {everyone ? 'everyone' : 'two people'}
        </span>
        <input
          type="range"
          max={1}
          step={0.05}
          value={overlap}
          onChange={({ target }) => setOverlap(target.valueAsNumber)}
        />
      </label>
      <Checkbox checked={everyone} onChange={setEveryone}>
        Give the overlapping documents to everyone
      </Checkbox>
      <Checkbox checked={withSpans} onChange={setWithSpans}>
        Include the marked spans (links are never included)
      </Checkbox>
      {error && <ErrorNotice>{error}</ErrorNotice>}
      {hands.length > 0 && (
        <ul className="people" aria-label="Assignments">
          {hands.map((hand) => (
            <li key={hand.name}>
              <b className="truncate">{hand.name}</b>
              <span className="muted">{counted(hand.documents.length, 'document')}</span>
              <Button
                icon="download"
                aria-label={`Save the assignment of ${hand.name}`}
                disabled={hand.documents.length === 0}
                onClick={() => saveRecords(`${projectName} - ${hand.name}`, recordsOf(hand, withSpans))}
              >
                Save
              </Button>
            </li>
          ))}
        </ul>
      )}
      <p className="muted small">
        Each person imports their file, annotates it, and sends back an export in JSON Lines.
      </p>
    </section>
  );
}
