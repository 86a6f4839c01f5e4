import { create } from 'zustand';
import type { DocumentRecord } from '../../formats/document.ts';
import type { DocumentsRead } from '../../formats/read-all.ts';
import { messageOf } from '../../input-error.ts';
import type { ErrorClass } from '../../scoring/error-classes.ts';
import type { Scored } from '../../scoring/score.ts';
import type { Settings } from '../../scoring/stamp.ts';
import { engine } from '../engine/engine.ts';
import { MODELS } from '../state/models.ts';
import { exportRecords } from '../state/projects.ts';
import { useSettings } from '../state/settings.ts';
import { currentProject } from '../state/store.ts';

export interface ReadFile extends DocumentsRead {
  name: string;
}

export interface Result extends Scored {
  name: string;
  settings: Settings;
  gold: readonly DocumentRecord[];
  /** The project that holds the gold documents. A file has none until one of its mentions is opened. */
  projectId?: string;
  /** The gold was the person's own decisions. */
  own: boolean;
}

/** The mentions that are listed: a system's errors of one class, or those that another system got right. */
export interface Listing {
  system: number;
  error?: ErrorClass;
  rightIn?: number;
}

interface Evaluating extends Settings {
  source: 'decisions' | 'file';
  file?: ReadFile;
  predictions: readonly ReadFile[];
  running?: { done: number; total: number; cancel(): void };
  result?: Result;
  listing?: Listing;
  error?: string;
}

/** It outlives the view, so that the results are still there after a look at a mention. */
export const useEvaluating = create<Evaluating>()(() => ({ source: 'decisions', predictions: [] }));

export async function runEvaluation(): Promise<void> {
  const { source, file, predictions, detect, includeBulk, running: earlier } = useEvaluating.getState();
  const chosen = source === 'file' ? file : undefined;
  const gold = chosen?.documents ?? exportRecords({ suggestions: false });
  const project = chosen ? undefined : currentProject();
  const settings = { detect, includeBulk, commonNouns: detect && useSettings.getState().commonNouns };
  const controller = new AbortController();
  const running = { done: 0, total: gold.filter(({ mentions }) => mentions).length, cancel };
  const tell = (change: Partial<Evaluating>): void => {
    if (!controller.signal.aborted) useEvaluating.setState(change);
  };
  function cancel(): void {
    tell({ running: undefined });
    controller.abort();
  }

  earlier?.cancel();
  tell({ running, error: undefined, result: undefined, listing: undefined });
  try {
    const onProgress = (done: number): void => tell({ running: { ...running, done } });
    const scored = await engine.score(
      gold,
      { ...settings, models: MODELS, predictions, onProgress },
      controller.signal,
    );
    const name = chosen?.name ?? project?.name ?? '';
    tell({ result: { ...scored, name, settings, gold, projectId: project?.id, own: !chosen } });
  } catch (error) {
    tell({ error: messageOf(error) });
  }
  cancel();
}
