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

export function keyGroup(
  name: string,
  rows: [keys: string[], label: string, run: KeyBinding['run']][],
): KeyBinding[] {
  return rows.map(([keys, label, run]) => ({ keys, label, run, group: name }));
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
const CONTROL = 'button, a, summary, [role=tab], [role=button]';
/** A key that is held down must not decide mentions that nobody has looked at. */
const NEVER_HELD = /^(?:Enter|Backspace|Delete|[\dauxf])$/;
/**
 * A control that has the focus only because it was clicked, or was given it back by the dialog that the
 * click opened, does not take Enter from the bindings.
 */
let clicked = new WeakSet<Element>();

export function listenForKeys(): void {
  addEventListener('keydown', handleKey);
  addEventListener('pointerdown', ({ target }) => {
    const control = (target as Element).closest(CONTROL);
    if (control) clicked.add(control);
  });
}

/** Whether a key or a paste is meant for a field, a dialog or a menu. */
export function isTaken({ target }: Event): boolean {
  return !!(
    (target as Element).closest?.(FIELD) ?? document.querySelector('dialog[open], :popover-open[role]')
  );
}

function handleKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.key === 'Tab' && !target.closest('dialog')) clicked = new WeakSet();
  if (event.defaultPrevented || event.isComposing || isTaken(event)) return;
  const key = nameOf(event);
  if (key === undefined || (key === 'Enter' && !clicked.has(target) && target.closest(CONTROL))) return;
  const isPlain = !key.startsWith('Mod+') && key !== 'Escape';
  if (isPlain && target.closest('[data-typing=true]')) return;
  if (key.length === 1 && !useSettings.getState().singleKeys) return;
  if (event.repeat && NEVER_HELD.test(key)) return;
  const handled = activeBindings().some(
    (binding) => binding.keys.includes(key) && binding.run(key) !== false,
  );
  if (!handled) return;
  event.preventDefault();
  // The key would otherwise draw a focus ring around it.
  if (clicked.has(target)) (target as HTMLElement).blur();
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
