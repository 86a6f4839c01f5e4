import type { ModelName } from '../../linker/types.ts';

export const MODEL_LABELS: Record<ModelName, string> = {
  combined: 'Combined',
  ncel: 'NCEL',
  'factor-graph': 'Factor graph',
  prior: 'Prior',
};

/** Each model's hue, for use in styles. */
export function modelColour(model: ModelName): string {
  return `var(--model-${model})`;
}

/** In the order of a comparison: from the simplest to the fullest. */
export const MODELS: readonly ModelName[] = ['prior', 'ncel', 'factor-graph', 'combined'];

/** The two models that are compared. */
export const RIVALS = ['ncel', 'factor-graph'] as const;
