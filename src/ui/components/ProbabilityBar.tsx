import type { ReactElement } from 'react';
import type { ModelName } from '../../linker/types.ts';
import { modelColour } from '../state/settings.ts';

/** Never rounds a doubt away: 0.999 is ">99%". */
export function percent(probability: number): string {
  if (probability > 0 && probability < 0.005) return '<1%';
  if (probability < 1 && probability >= 0.995) return '>99%';
  return `${Math.round(probability * 100)}%`;
}

export function ProbabilityBar({ value, model }: { value: number; model: ModelName }): ReactElement {
  return (
    <span className="probability" data-probability={value}>
      <span className="probability-track">
        <span style={{ width: `${value * 100}%`, background: modelColour(model) }} />
      </span>
      <span className="probability-figure">{percent(value)}</span>
    </span>
  );
}
