import { create } from 'zustand';
import type { ExplainOptions } from '../../linker/explanation.ts';
import type { Entity, ModelName } from '../../linker/types.ts';

export const TABS = {
  graph: 'Candidates',
  ncel: 'NCEL',
  'factor-graph': 'Factor graph',
  compare: 'Compare',
  'what-if': 'What if',
} as const;
export type Tab = keyof typeof TABS;

export const MOST_WINDOW = 15;
export const MOST_SLOTS = 20;

/** Changes to the run that is explained. None of them reaches the project's suggestions. */
export interface WhatIf {
  switches: Omit<ExplainOptions, 'timed'>;
  /** By mention id. A pin is as certain to the models as a decision. Null is NIL. */
  pins: Readonly<Record<string, Entity | null>>;
}

export interface ExplainSettings extends WhatIf {
  tab: Tab;
  /** Whose probabilities size the candidate graph. The default is the workbench's model. */
  model?: ModelName;
  /** Edges of less relatedness are not drawn. */
  threshold: number;
  /** Whether the models are told of the person's decisions. */
  evidence: boolean;
}

export const AS_TRAINED: WhatIf = { switches: {}, pins: {} };

export const useExplain = create<ExplainSettings>()(() => ({
  ...AS_TRAINED,
  tab: 'graph',
  threshold: 0.4,
  evidence: true,
}));

export function changeSwitches(change: WhatIf['switches']): void {
  useExplain.setState(({ switches }) => ({ switches: { ...switches, ...change } }));
}

/** Undefined takes the pin out. */
export function pin(mentionId: string, entity: Entity | null | undefined): void {
  const { [mentionId]: _, ...others } = useExplain.getState().pins;
  useExplain.setState({ pins: entity === undefined ? others : { ...others, [mentionId]: entity } });
}
