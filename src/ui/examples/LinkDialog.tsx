import type { ReactElement } from 'react';
import { Dialog } from '../components/Dialog.tsx';
import { closeDialog } from '../state/dialogs.ts';

/** For where the page may not write to the clipboard, as on a plain HTTP host. */
export function LinkDialog({ link }: { link: string }): ReactElement {
  return (
    <Dialog title="Share this view" onClose={closeDialog}>
      <label className="field">
        Copy this link
        <input readOnly data-autofocus value={link} onFocus={({ target }) => target.select()} />
      </label>
      <p className="muted">It holds the text itself, so anyone who has it can read that.</p>
    </Dialog>
  );
}
