import { type ReactElement, useCallback, useState } from 'react';
import { FORMATS, WRITE_FORMATS, type WriteFormat, writtenLabel } from '../../formats/formats.ts';
import { IDENTIFIER_STYLES, type IdentifierStyle } from '../../formats/identifiers.ts';
import type { WriteOptions, WriteSummary } from '../../formats/write.ts';
import { counted } from '../../text/wording.ts';
import { Button } from '../components/Button.tsx';
import { Checkbox } from '../components/Checkbox.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { download } from '../components/download.ts';
import { Segmented } from '../components/Segmented.tsx';
import { Unlinked } from '../linking/Unlinked.tsx';
import { exportRecords } from '../state/projects.ts';
import { useProject } from '../state/store.ts';
import { useTask } from '../state/use-task.ts';
import { inWorker } from './in-worker.ts';
import { resolveInPage } from './resolve-in-page.ts';
import './transfer.css';

const STYLE_LABELS: Record<IdentifierStyle, string> = {
  wikipedia: 'Wikipedia',
  dbpedia: 'DBpedia',
  wikidata: 'Wikidata',
};
const BY_LABEL = WRITE_FORMATS.toSorted((a, b) => writtenLabel(a).localeCompare(writtenLabel(b), 'en'));

/** Someone who exports once is likely to export the same way again. */
let lastOptions: WriteOptions = { format: 'jsonl', decisionsOnly: true };

function Summary({ summary, options }: { summary: WriteSummary; options: WriteOptions }): ReactElement {
  const { documents, mentions, suggestions, undecided, losses } = summary;
  if (documents === 0) {
    const why = options.finishedOnly
      ? 'No document is marked as finished yet.'
      : 'This project has no documents.';
    return <p className="notice warn">{why}</p>;
  }
  const lacksSuggestions = options.decisionsOnly && undecided > 0;
  return (
    <>
      <p>
        <strong>{counted(documents, 'document')}</strong> · {counted(mentions, 'mention')}
        {suggestions > 0 && ` · ${counted(suggestions, 'suggestion')}`}{' '}
        {!options.decisionsOnly && !options.finishedOnly && <Unlinked />}
      </p>
      {lacksSuggestions && (
        <p className="notice warn">
          No link is written for {counted(undecided, 'undecided mention')}. Decide them first, or include the
          suggestions.
        </p>
      )}
      {losses.length === 0 ? (
        !lacksSuggestions && <p className="notice good">This format holds all of it.</p>
      ) : (
        <div className="notice warn export-losses">
          <strong>This format cannot hold everything</strong>
          <ul>
            {losses.map((loss) => (
              <li key={loss}>{loss}</li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}

export default function ExportDialog({ onClose }: { onClose(): void }): ReactElement {
  const name = useProject()?.name ?? 'documents';
  const [options, setOptions] = useState(lastOptions);
  const set = (change: Partial<WriteOptions>): void => {
    lastOptions = { ...options, ...change };
    setOptions(lastOptions);
  };
  // The file is written before it is asked for, so that what it loses is known exactly.
  const write = useCallback(
    async (signal: AbortSignal) => {
      const records = await resolveInPage(
        exportRecords({ suggestions: !options.decisionsOnly }),
        options.identifiers,
      );
      return inWorker((tasks) => tasks.write(records, options), signal);
    },
    [options],
  );
  const { value, error, isRunning } = useTask(write);
  const { extension, identifiers } = FORMATS[options.format].write;

  function save(): void {
    if (value) download(`${name}.${extension}`, value.blob);
    onClose();
  }

  return (
    <Dialog
      title={`Export “${name}”`}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" icon="download" disabled={isRunning || !value?.documents} onClick={save}>
            Download .{extension}
          </Button>
        </>
      }
    >
      <label className="field">
        Format
        <select
          data-autofocus
          value={options.format}
          onChange={({ target }) => set({ format: target.value as WriteFormat, identifiers: undefined })}
        >
          {BY_LABEL.map((format) => (
            <option key={format} value={format}>
              {writtenLabel(format)}
            </option>
          ))}
        </select>
      </label>
      {identifiers && (
        <div className="field">
          <span aria-hidden="true" className="field-name">
            Identifiers
          </span>
          <Segmented
            label="Identifiers"
            value={options.identifiers ?? identifiers}
            options={IDENTIFIER_STYLES.map((style) => ({ value: style, label: STYLE_LABELS[style] }))}
            onChange={(style) => set({ identifiers: style })}
          />
        </div>
      )}
      <Checkbox checked={!!options.finishedOnly} onChange={(checked) => set({ finishedOnly: checked })}>
        Finished documents only
      </Checkbox>
      <Checkbox checked={!options.decisionsOnly} onChange={(checked) => set({ decisionsOnly: !checked })}>
        Include unreviewed suggestions, marked as such
      </Checkbox>
      <div className="stack export-summary" role="status" aria-busy={isRunning}>
        {isRunning && <progress aria-label="Writing" />}
        {error && <p className="notice bad">{error}</p>}
        {value && <Summary summary={value} options={options} />}
      </div>
    </Dialog>
  );
}
