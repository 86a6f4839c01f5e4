import type { Action } from './action.ts';
import { newId } from './ids.ts';

const MAX_STEPS = 1000;

/** The action that takes a step back (on the undo stack) or takes it again (on the redo stack). */
export interface Step {
  id: string;
  stack: 'undo' | 'redo';
  /** Its place on its stack. */
  order: number;
  action: Action;
}

/** Each stack has its top last. */
export type History = Readonly<Record<Step['stack'], readonly Step[]>>;

export const NO_HISTORY: History = { undo: [], redo: [] };

export function pushStep(history: History, stack: Step['stack'], action: Action): History {
  const order = (history[stack].at(-1)?.order ?? 0) + 1;
  const steps = [...history[stack], { id: newId(), stack, order, action }];
  return { ...history, [stack]: steps.slice(-MAX_STEPS) };
}

export function popStep(history: History, stack: Step['stack']): History {
  return { ...history, [stack]: history[stack].slice(0, -1) };
}

export function stepsOf({ undo, redo }: History): Step[] {
  return [...undo, ...redo];
}

export function historyOf(steps: Iterable<Step>): History {
  const sorted = [...steps].sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1));
  return {
    undo: sorted.filter(({ stack }) => stack === 'undo'),
    redo: sorted.filter(({ stack }) => stack === 'redo'),
  };
}
