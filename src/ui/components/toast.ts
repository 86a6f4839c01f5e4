import { create } from 'zustand';
import { messageOf } from '../../input-error.ts';

const SHOWN_MS = 6000;
const MAX_SHOWN = 3;

export interface Toast {
  message: string;
  /** An error stays until it is dismissed. */
  tone?: 'error';
  action?: { label: string; run(): void };
}

export const useToasts = create<{ toasts: readonly Toast[]; announcement: string }>()(() => ({
  toasts: [],
  announcement: '',
}));

export function toast(message: string, options: Omit<Toast, 'message'> = {}): void {
  const added = { message, ...options };
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((other) => other.tone && other.message !== message), added].slice(-MAX_SHOWN),
  }));
  if (!added.tone) setTimeout(() => dismissToast(added), SHOWN_MS);
}

export function toastError(error: unknown): void {
  toast(messageOf(error), { tone: 'error' });
}

export function dismissToast(shown: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== shown) }));
}

/** Says something to screen readers only. */
export function announce(announcement: string): void {
  useToasts.setState({ announcement });
}
