import type { ReactElement } from 'react';
import type { Comparison } from '../../scoring/report.ts';
import { decimal, figureName, pValueText, range } from '../../scoring/report-table.ts';
import { numeral } from '../../text/wording.ts';
import { Button } from '../components/Button.tsx';
import { MODELS, RIVALS } from '../state/models.ts';
import { type Result, useEvaluating } from './evaluation.ts';
import { listed } from './listing.ts';
import { colourOf, labelOf, SystemName } from './SystemName.tsx';

const SIGNIFICANT = 0.05;
const RIVAL_SYSTEMS = RIVALS.map((model) => MODELS.indexOf(model));

/** The main figure of each system on one scale, and the test between the two models. */
export function Headline({ result }: { result: Result }): ReactElement {
  const { report, evaluation } = result;
  const { systems, mainFigure, spans, comparisons } = report;
  const values = systems.map(({ figures }) => figures[mainFigure] ?? 0);
  const reach = [...values, ...systems.flatMap(({ interval }) => interval ?? [])];
  const low = Math.min(0.9, Math.floor(Math.min(...reach) * 10) / 10);
  const high = Math.max(low + 0.1, Math.ceil(Math.max(...reach) * 10) / 10);
  const along = (value: number): number => (100 * (value - low)) / (high - low);
  const duel = comparisons.find(({ first, second }) => first === 'ncel' && second === 'factor-graph');
  return (
    <section className="card stack" aria-labelledby="evaluate-main">
      <h2 id="evaluate-main">
        {figureName(mainFigure, spans)} <span className="muted">with its 95% interval</span>
      </h2>
      <div className="intervals">
        {systems.map(({ name, figures, interval }, system) => (
          <div key={name} style={{ color: colourOf(system) }}>
            <SystemName report={report} system={system} />
            <svg role="img" aria-label={range(interval, decimal)}>
              <line className="rule" x1="0" x2="100%" y1="50%" y2="50%" />
              {interval && (
                <line x1={`${along(interval[0])}%`} x2={`${along(interval[1])}%`} y1="50%" y2="50%" />
              )}
              <circle cx={`${along(values[system])}%`} cy="50%" r={5} />
            </svg>
            <b>{decimal(figures[mainFigure])}</b>
          </div>
        ))}
        <div aria-hidden="true">
          <span className="scale">
            <span>{low.toFixed(1)}</span>
            <span>{high.toFixed(1)}</span>
          </span>
        </div>
      </div>
      {duel && <p>{verdictOf(duel, report.documents)}</p>}
      <div className="row">
        {[RIVAL_SYSTEMS, RIVAL_SYSTEMS.toReversed()].map(([rightIn, system]) => {
          const count = listed(evaluation, { system, rightIn }).length;
          return (
            <Button
              key={system}
              disabled={count === 0}
              onClick={() => useEvaluating.setState({ listing: { system, rightIn } })}
            >
              {labelOf(report, rightIn)} alone is right: {numeral(count)}
            </Button>
          );
        })}
      </div>
    </section>
  );
}

function verdictOf({ difference, pValue }: Comparison, documents: number): string {
  if (difference === 0) return 'NCEL and the factor graph score the same.';
  const [ahead, behind] = difference > 0 ? ['NCEL', 'the factor graph'] : ['The factor graph', 'NCEL'];
  const lead = `${ahead} leads ${behind} by ${Math.abs(100 * difference).toFixed(1)} points`;
  const doubt = documents < 2 ? 'One document cannot tell that from chance' : 'That could be chance';
  return `${lead}. ${pValue < SIGNIFICANT ? 'Chance is unlikely to explain that' : doubt} (${pValueText(pValue)}, paired by document).`;
}
