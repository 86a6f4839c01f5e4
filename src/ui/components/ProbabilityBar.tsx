import type { ReactElement } from 'react';
import type { ModelName } from '../../linker/types.ts';
import { percent } from '../../text/wording.ts';
import { modelColour } from '../state/models.ts';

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
