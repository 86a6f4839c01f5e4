import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { ModelName } from '../../linker/types.ts';
import { scopedName } from '../../site/scope.ts';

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

export interface Settings {
  model: ModelName;
  /** The name that goes with this person's decisions. */
  annotator: string;
  /** Hides suggestions and probabilities. */
  blind: boolean;
  findMentions: boolean;
  commonNouns: boolean;
  /** Moves to the next undecided mention after a decision. */
  advance: boolean;
  /** Lets keys act without Ctrl, which some people who use speech input or a screen reader turn off. */
  singleKeys: boolean;
  theme: 'system' | 'light' | 'dark';
  explaining: boolean;
  /** Where this person last was. */
  projectId?: string;
  documentId?: string;
}

export const useSettings = create<Settings>()(
  persist(
    (): Settings => ({
      model: 'combined',
      annotator: '',
      blind: false,
      findMentions: true,
      commonNouns: false,
      advance: true,
      singleKeys: true,
      theme: 'system',
      explaining: false,
    }),
    { name: scopedName('settings') },
  ),
);

export function changeSettings(change: Partial<Settings>): void {
  try {
    useSettings.setState(change);
  } catch {
    // With storage full, the change holds for this visit only.
  }
}

export function annotatorName(): string {
  return useSettings.getState().annotator.trim() || 'annotator';
}
