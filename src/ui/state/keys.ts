import { useEffect, useRef } from 'react';
import { useSettings } from './settings.ts';

export interface KeyBinding {
  /** Values of `KeyboardEvent.key`, with "Mod+" for Ctrl or ⌘: "d", "D", "Enter", "Mod+z", "Mod+Z". */
  keys: readonly string[];
  /** Its line, and the heading above it, in the list that "?" opens. */
  label: string;
  group: string;
  /** Returns false to leave the key to the browser. */
  run(key: string): unknown;
}

const registered = new Set<{ current: readonly KeyBinding[] }>();

/** Binds keys for as long as the component is mounted. They rest while a dialog is open or a field has focus. */
export function useKeys(bindings: readonly KeyBinding[]): void {
  const latest = useRef(bindings);
  latest.current = bindings;
  useEffect(() => {
    registered.add(latest);
    return () => void registered.delete(latest);
  }, []);
}

export function activeBindings(): KeyBinding[] {
  return [...registered].flatMap(({ current }) => current);
}

const FIELD = 'textarea, select, input:not([type=checkbox], [type=radio], [type=range])';
const CONTROL = 'button, a, summary, input, [role=tab], [role=button]';
const CONTROL_KEYS = new Set(['Enter', ' ']);

export function handleKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.defaultPrevented || event.isComposing || target.closest(FIELD)) return;
  if (document.querySelector('dialog[open], :popover-open[role]')) return;
  const key = nameOf(event);
  if (key === undefined || (CONTROL_KEYS.has(key) && target.closest(CONTROL))) return;
  const isPlain = !key.startsWith('Mod+') && key !== 'Escape';
  if (isPlain && target.closest('[data-typing=true]')) return;
  if (key.length === 1 && !useSettings.getState().singleKeys) return;
  const handled = activeBindings().some(
    (binding) => binding.keys.includes(key) && binding.run(key) !== false,
  );
  if (handled) event.preventDefault();
}

function nameOf(event: KeyboardEvent): string | undefined {
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  // Many layouts type brackets with AltGr, which Windows reports as Ctrl and Alt, or with Option.
  if (altKey) return /^[[\]{}/?<>]$/.test(key) && !metaKey ? key : undefined;
  // Shift decides a letter's case, whatever Caps Lock says.
  const cased = shiftKey ? key.toUpperCase() : key.toLowerCase();
  const name = key.length === 1 ? cased : key;
  return ctrlKey || metaKey ? `Mod+${name}` : name;
}
