import type { ReactElement } from 'react';
import { create } from 'zustand';

/** `serial` goes up with each change, so that one dialog never inherits another's state. */
export const useDialog = create<{ dialog?: ReactElement; serial: number }>()(() => ({ serial: 0 }));

/** Shows a dialog, in place of any other. */
export function openDialog(dialog: ReactElement | undefined): void {
  useDialog.setState(({ serial }) => ({ dialog, serial: serial + 1 }));
}

export function closeDialog(): void {
  openDialog(undefined);
}
