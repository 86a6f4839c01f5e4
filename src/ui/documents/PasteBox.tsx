import { type ClipboardEvent, type KeyboardEvent, type ReactElement, useState } from 'react';
import { Button } from '../components/Button.tsx';
import { toastError } from '../components/toast.ts';
import { openImport } from '../shell/transfer.tsx';
import { closeDialog } from '../state/dialogs.ts';
import { addText } from '../state/projects.ts';

/** Opens a text as a new document, and tells whether it could. */
export function linkText(text: string): boolean {
  try {
    addText(text);
  } catch (error) {
    toastError(error);
    return false;
  }
  closeDialog();
  // The next key press is meant for the new document's mentions.
  (document.activeElement as HTMLElement | null)?.blur();
  return true;
}

/** A paste into the empty box is linked at once. Typed text waits for the button or for Enter. */
export function PasteBox({ rows = 1 }: { rows?: number }): ReactElement {
  const [text, setText] = useState('');
  const submit = (): void => void (text.trim() && linkText(text) && setText(''));
  function onPaste(event: ClipboardEvent): void {
    const pasted = event.clipboardData.getData('text/plain');
    if (text || !pasted.trim()) return;
    event.preventDefault();
    linkText(pasted);
  }
  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (event.key === 'Escape') event.currentTarget.blur();
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    submit();
  }
  return (
    <div className="paste-box">
      <textarea
        data-autofocus
        aria-label="Text to link"
        placeholder="Paste or type your own text…"
        rows={rows}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onPaste={onPaste}
        onKeyDown={onKeyDown}
      />
      {text.trim() ? (
        <Button variant="primary" shortcut="↵" onClick={submit}>
          Link it
        </Button>
      ) : (
        <Button variant="quiet" icon="upload" onClick={() => openImport()}>
          Open files
        </Button>
      )}
    </div>
  );
}
