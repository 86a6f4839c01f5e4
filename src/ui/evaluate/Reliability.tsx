import { type ReactElement, useState } from 'react';
import type { ReliabilityBin } from '../../scoring/calibration.ts';
import type { Report } from '../../scoring/report.ts';
import { decimal } from '../../scoring/report-table.ts';
import { counted, percent } from '../../text/wording.ts';
import { colourOf, labelOf, SystemName } from './SystemName.tsx';

const SIDE = 200;
const MARGIN = { left: 46, top: 12, right: 16, bottom: 36 };
const TICKS = [0, 0.25, 0.5, 0.75, 1];

const x = (probability: number): number => MARGIN.left + SIDE * probability;
const y = (accuracy: number): number => MARGIN.top + SIDE * (1 - accuracy);

function describe({ count, probability, accuracy }: ReliabilityBin): string {
  return `${counted(count, 'answer')} at about ${percent(probability)}: ${percent(accuracy)} right`;
}

export function Reliability({ report }: { report: Report }): ReactElement {
  const [only, setOnly] = useState<number>();
  const rated = report.systems.flatMap(({ calibration }, system) =>
    calibration ? [{ ...calibration, system }] : [],
  );
  return (
    <section className="card stack" aria-labelledby="evaluate-reliability">
      <h2 id="evaluate-reliability">
        Reliability <span className="muted">On the diagonal, 80% means right 80% of the time</span>
      </h2>
      <div className="reliability">
        <svg viewBox={`0 0 ${x(1) + MARGIN.right} ${y(0) + MARGIN.bottom}`} aria-label="Reliability plot">
          {TICKS.map((tick) => (
            <g key={tick}>
              <path className="rule" d={`M${x(0)} ${y(tick)}H${x(1)}M${x(tick)} ${y(0)}V${y(1)}`} />
              <text x={x(tick)} y={y(0) + 14} textAnchor="middle">
                {percent(tick)}
              </text>
              <text x={x(0) - 5} y={y(tick) + 3.5} textAnchor="end">
                {percent(tick)}
              </text>
            </g>
          ))}
          <text x={x(0.5)} y={y(0) + 31} textAnchor="middle">
            Probability shown
          </text>
          <text transform={`translate(10 ${y(0.5)}) rotate(-90)`} textAnchor="middle">
            Share right
          </text>
          <path className="diagonal" d={`M${x(0)} ${y(0)}L${x(1)} ${y(1)}`} />
          {rated.map(({ bins, system }) => (
            <g
              key={system}
              style={{ color: colourOf(system) }}
              opacity={(only ?? system) === system ? 1 : 0.1}
            >
              <polyline points={bins.map((bin) => `${x(bin.probability)},${y(bin.accuracy)}`).join(' ')} />
              {bins.map((bin) => (
                <circle
                  key={bin.from}
                  cx={x(bin.probability)}
                  cy={y(bin.accuracy)}
                  r={1.5 + 6 * Math.sqrt(bin.count / report.mentions)}
                >
                  <title>{`${labelOf(report, system)}: ${describe(bin)}`}</title>
                </circle>
              ))}
            </g>
          ))}
        </svg>
        <div className="legend">
          <span className="muted small">Calibration error</span>
          {rated.map(({ system, error }) => (
            <button
              key={system}
              type="button"
              className="button quiet"
              aria-pressed={only === system}
              onClick={() => setOnly(only === system ? undefined : system)}
            >
              <SystemName report={report} system={system} />
              <span className="muted">{decimal(error)}</span>
            </button>
          ))}
          <span className="muted small">A larger dot holds more answers.</span>
        </div>
      </div>
    </section>
  );
}
