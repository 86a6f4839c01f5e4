import { type KeyboardEvent, type ReactElement, useRef } from 'react';
import { noteSelected } from '../state/marks.ts';

function leaveOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  const isDone = event.key === 'Escape' || (event.key === 'Enter' && !event.shiftKey);
  if (!isDone || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.blur();
}

/** Saves as it is typed in. One visit to the field is one step to undo. */
export function NoteField({ note = '' }: { note?: string }): ReactElement {
  const step = useRef<'new' | 'join'>('new');
  return (
    <textarea
      className="note-field"
      aria-label="Note"
      placeholder="Add a note (c)"
      rows={1}
      value={note}
      onFocus={({ target }) => {
        step.current = 'new';
        target.setSelectionRange(note.length, note.length);
      }}
      onChange={({ target }) => {
        noteSelected(target.value, step.current);
        step.current = 'join';
      }}
      onKeyDown={leaveOnEnter}
    />
  );
}
