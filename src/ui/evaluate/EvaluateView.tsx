import type { ReactElement } from 'react';
import { MENTION_HEADER, mentionRows } from '../../scoring/mention-table.ts';
import { caveatsOf } from '../../scoring/report.ts';
import { describeGold } from '../../scoring/report-table.ts';
import { describeRun } from '../../scoring/stamp.ts';
import { counted, numeral } from '../../text/wording.ts';
import { Button } from '../components/Button.tsx';
import { download } from '../components/download.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { ErrorNotice } from '../components/ErrorNotice.tsx';
import { Errors } from './Errors.tsx';
import { type Result, useEvaluating } from './evaluation.ts';
import { Figures } from './Figures.tsx';
import { Headline } from './Headline.tsx';
import { Reliability } from './Reliability.tsx';
import { Setup } from './Setup.tsx';
import './evaluate.css';

export default function EvaluateView(): ReactElement {
  const { running, result, error } = useEvaluating();
  return (
    <div className="page evaluate">
      <h1>Evaluate</h1>
      <Setup />
      {running && (
        <label className="stack muted">
          Linking with every model: {numeral(running.done)} of {counted(running.total, 'document')}
          <progress max={running.total} value={running.done || undefined} />
        </label>
      )}
      {error && <ErrorNotice>{error}</ErrorNotice>}
      {result && <Results result={result} />}
      {!running && !result && !error && (
        <EmptyState title="How often is each model right?">
          <p>
            Decide some mentions and press Run, or choose an annotated file in any format that Referent
            imports. The models see its text and spans, and never its links.
          </p>
        </EmptyState>
      )}
    </div>
  );
}

function Results({ result }: { result: Result }): ReactElement {
  const { name, evaluation, report, stamp, settings, own } = result;
  const set = own ? name : name.replace(/\.\w+$/, '');
  const save = (): void => {
    const lines = [MENTION_HEADER, ...mentionRows(set, evaluation, stamp, settings)];
    download(`${set}-mentions.csv`, new Blob(lines, { type: 'text/csv' }));
  };
  return (
    <>
      <div className="row results-title">
        <div>
          <h2>{name}</h2>
          <p className="muted" role="status">
            {[`${describeGold(report)}.`, ...caveatsOf(report)].join(' ')}
            {own &&
              ' Gold made by accepting suggestions flatters the model that made them; blind mode avoids that.'}
          </p>
        </div>
        <Button icon="download" onClick={save}>
          Export mentions as CSV
        </Button>
      </div>
      <div className="pair-of-cards">
        <Headline result={result} />
        <Reliability report={report} />
      </div>
      <Errors result={result} />
      <Figures report={report} />
      <p className="muted small">{describeRun(stamp, settings)}</p>
    </>
  );
}
