import type { ReactElement } from 'react';
import { counted } from '../../text/wording.ts';
import { projectProgress } from '../../workspace/progress.ts';
import { Button, IconButton } from '../components/Button.tsx';
import { Checkbox } from '../components/Checkbox.tsx';
import { ProblemNotice } from '../components/ProblemNotice.tsx';
import { ReadFilesButton } from '../components/ReadFilesButton.tsx';
import { Segmented } from '../components/Segmented.tsx';
import { useProject, useWorkbench } from '../state/store.ts';
import { readInPage } from '../transfer/read-files.ts';
import { type ReadFile, runEvaluation, useEvaluating } from './evaluation.ts';

const SOURCES = [
  { value: 'decisions', label: 'My decisions' },
  { value: 'file', label: 'A gold file' },
] as const;

const { getState, setState } = useEvaluating;

/** Files that are chosen together are one set, as a folder of brat files is. */
async function read(files: File[]): Promise<ReadFile> {
  const name = files.length === 1 ? files[0].name : `${files[0].name} and ${files.length - 1} more`;
  return { name, ...(await readInPage(files)) };
}

async function chooseGold(files: File[]): Promise<void> {
  const file = await read(files);
  setState({ file, source: 'file', result: undefined, error: undefined });
  if (file.documents.length > 0) runEvaluation();
}

async function addPredictions(files: File[]): Promise<void> {
  const added = await read(files);
  setPredictions([...getState().predictions.filter(({ name }) => name !== added.name), added]);
}

function setPredictions(predictions: readonly ReadFile[]): void {
  change({ predictions });
}

/** Results on the screen always match the settings above them. */
function change(settings: Partial<ReturnType<typeof getState>>): void {
  const { result, running, error } = getState();
  setState(settings);
  if (result || running || error) runEvaluation();
}

export function Setup(): ReactElement {
  const { source, file, predictions, detect = false, includeBulk = false, running } = useEvaluating();
  const project = useProject();
  const documents = useWorkbench(({ contents }) => contents.documents);
  const { decided } = projectProgress(documents.values());
  const isReady = source === 'file' ? !!file?.documents.length : decided > 0;
  return (
    <section className="card setup" aria-label="What to evaluate">
      <h2>Gold</h2>
      <div className="row">
        <Segmented
          label="Gold"
          value={source}
          options={SOURCES}
          onChange={(value) => {
            running?.cancel();
            setState({ source: value, result: undefined, error: undefined });
          }}
        />
        <span className="muted">
          {source === 'decisions' && `${counted(decided, 'decision')} in ${project?.name}`}
          {source === 'file' && file && `${file.name}, ${counted(file.documents.length, 'document')}`}
        </span>
        <ReadFilesButton label="Choose a gold file" onFiles={chooseGold} />
      </div>

      <h2>Systems</h2>
      <div className="row">
        <span className="muted">The prior, NCEL, the factor graph and both combined</span>
        {predictions.map((other) => (
          <span key={other.name} className="badge file-chip">
            {other.name}
            <IconButton
              icon="close"
              label={`Remove ${other.name}`}
              onClick={() => setPredictions(predictions.filter((kept) => kept !== other))}
            />
          </span>
        ))}
        <ReadFilesButton label="Add another system’s file" icon="plus" onFiles={addPredictions} />
      </div>

      <h2>Counting</h2>
      <div className="row options">
        <Checkbox checked={detect} onChange={(checked) => change({ detect: checked })}>
          Find the mentions too (end to end)
        </Checkbox>
        <Checkbox checked={includeBulk} onChange={(checked) => change({ includeBulk: checked })}>
          Count links accepted in bulk as gold
        </Checkbox>
        <span className="spacer" />
        {running ? (
          <Button onClick={running.cancel}>Cancel</Button>
        ) : (
          <Button variant="primary" icon="play" disabled={!isReady} onClick={runEvaluation}>
            Run
          </Button>
        )}
      </div>
      <ProblemNotice
        problems={[source === 'file' && file, ...predictions].flatMap((given) =>
          given ? given.problems : [],
        )}
      />
    </section>
  );
}
