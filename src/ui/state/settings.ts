import { create } from 'zustand';
import type { ModelName } from '../../linker/types.ts';
import { readSetting, writeSetting } from '../../site/settings.ts';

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
  /** Shows each link's title in the text. */
  titles: boolean;
  /** Lets keys act without Ctrl, which some people who use speech input or a screen reader turn off. */
  singleKeys: boolean;
  /** The probability above which suggestions are accepted in bulk. */
  threshold: number;
  theme: 'system' | 'light' | 'dark';
  explaining: boolean;
  /** Where this person last was. */
  projectId?: string;
  documentId?: string;
}

const DEFAULTS: Settings = {
  model: 'combined',
  annotator: '',
  blind: false,
  findMentions: true,
  commonNouns: false,
  advance: true,
  titles: true,
  singleKeys: true,
  threshold: 0.9,
  theme: 'system',
  explaining: false,
};

export const useSettings = create<Settings>()(() => ({
  ...DEFAULTS,
  ...JSON.parse(readSetting('workbench') ?? '{}'),
}));

export function changeSettings(change: Partial<Settings>): void {
  useSettings.setState(change);
  writeSetting('workbench', JSON.stringify(useSettings.getState()));
}

/** Goes with the decisions of a person who has given no name. */
export const UNNAMED = 'annotator';

export function annotatorName(): string {
  return useSettings.getState().annotator.trim() || UNNAMED;
}
