import type { ReactElement } from 'react';
import type { Report } from '../../scoring/report.ts';
import { figureName, figureRows, pValueText, range, signed } from '../../scoring/report-table.ts';
import { NumberHeads, TableCard } from '../components/TableCard.tsx';
import { labelOf, SystemHeads } from './SystemName.tsx';

/** The two tables that `referent eval` prints. */
export function Figures({ report }: { report: Report }): ReactElement {
  const { systems, comparisons, mainFigure, spans } = report;
  const label = (name: string): string =>
    labelOf(
      report,
      systems.findIndex((system) => system.name === name),
    );
  return (
    <>
      <TableCard title="All figures">
        <thead>
          <tr>
            <th scope="col">Figure</th>
            <SystemHeads report={report} />
          </tr>
        </thead>
        <tbody>
          {figureRows(report).map(({ name, meaning, cells }) => (
            <tr key={name}>
              <th scope="row">
                {name} <small>{meaning}</small>
              </th>
              {systems.map((system, i) => (
                <td key={system.name} className="number">
                  {cells[i]}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </TableCard>
      <TableCard
        title="Paired tests"
        note="Two systems swap whole documents at random; p is how often that gives as large a gap"
      >
        <thead>
          <tr>
            <th scope="col">{figureName(mainFigure, spans)}</th>
            <NumberHeads heads={['Difference', '95% interval', 'Test']} />
          </tr>
        </thead>
        <tbody>
          {comparisons.map(({ first, second, difference, interval, pValue }) => (
            <tr key={`${first} ${second}`}>
              <th scope="row">
                {label(first)} − {label(second)}
              </th>
              <td className="number">{signed(difference)}</td>
              <td className="number">{range(interval, signed)}</td>
              <td className="number">{pValueText(pValue)}</td>
            </tr>
          ))}
        </tbody>
      </TableCard>
    </>
  );
}
