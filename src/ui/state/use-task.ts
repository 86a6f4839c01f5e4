import { useEffect, useState } from 'react';
import { messageOf } from '../../input-error.ts';

type Task<T> = (signal: AbortSignal) => Promise<T>;

export interface Outcome<T> {
  value?: T;
  error?: string;
  /** The value or error is an earlier task's. */
  isRunning: boolean;
}

/** Runs a task, and cancels it when another takes its place. The task must be memoised. */
export function useTask<T>(task: Task<T>): Outcome<T> {
  const [settled, setSettled] = useState<{ task?: Task<T>; value?: T; error?: string }>({});
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    task(signal).then(
      (value) => signal.aborted || setSettled({ task, value }),
      (error: unknown) => signal.aborted || setSettled({ task, error: messageOf(error) }),
    );
    return () => controller.abort();
  }, [task]);
  return { value: settled.value, error: settled.error, isRunning: settled.task !== task };
}

/** The latest result of a memoised computation. The one before stays until the next is ready. */
export function useComputed<T>(compute: (signal: AbortSignal) => Promise<T>): T | undefined {
  const [result, setResult] = useState<T>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    compute(signal).then(
      (value) => signal.aborted || setResult(value),
      (error: unknown) => signal.aborted || reportError(error),
    );
    return () => controller.abort();
  }, [compute]);
  return result;
}
