import { scopedName } from './scope.ts';

/** Small preferences of this site. A browser may refuse to keep them, which costs only the preference. */
export function readSetting(name: string): string | undefined {
  try {
    return localStorage.getItem(scopedName(name)) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writeSetting(name: string, value: string): void {
  try {
    localStorage.setItem(scopedName(name), value);
  } catch {
    // It lasts until the page is closed.
  }
}
