import type { CSSProperties, ReactElement } from 'react';
import type { ModelName as Model } from '../../linker/types.ts';
import { MODEL_LABELS, modelColour } from '../state/models.ts';

/** Gives an element and all inside it the model's hue, as `--ink`. */
export function hueOf(model: Model): CSSProperties {
  return { '--ink': modelColour(model) } as CSSProperties;
}

export function ModelName({ model }: { model: Model }): ReactElement {
  return (
    <span>
      <span className="model-dot" style={{ background: modelColour(model), marginInlineEnd: 6 }} />
      {MODEL_LABELS[model]}
    </span>
  );
}
