import type { ReactElement } from 'react';
import type { Report } from '../../scoring/report.ts';
import { MODEL_LABELS, MODELS, modelColour } from '../state/models.ts';

/** Systems are counted as in the report: the models, then other systems' files. */
export function labelOf({ systems }: Report, system: number): string {
  return system < MODELS.length ? MODEL_LABELS[MODELS[system]] : systems[system].name;
}

const OTHER_COLOURS = ['var(--good)', 'var(--text)', 'var(--warn)'];

export function colourOf(system: number): string {
  const other = system - MODELS.length;
  return other < 0 ? modelColour(MODELS[system]) : OTHER_COLOURS[other % OTHER_COLOURS.length];
}

export function SystemName({ report, system }: { report: Report; system: number }): ReactElement {
  return (
    <span className="system-name">
      <span className="model-dot" style={{ background: colourOf(system) }} />
      {labelOf(report, system)}
    </span>
  );
}

/** The heads of a table's columns, one for each system. */
export function SystemHeads({ report }: { report: Report }): ReactElement[] {
  return report.systems.map(({ name }, system) => (
    <th key={name} scope="col" className="number">
      <SystemName report={report} system={system} />
    </th>
  ));
}
