import type { Action } from '../../workspace/action.ts';
import { toast } from '../components/toast.ts';
import { goToDocument, selectMention } from './navigation.ts';
import { currentDocument, selectedMention, useWorkbench } from './store.ts';

export function undo(): void {
  show('Undone', useWorkbench.getState().open?.undo());
}

export function redo(): void {
  show('Redone', useWorkbench.getState().open?.redo());
}

/** Reports a step, and offers to take it back for as long as it is the last. */
export function toastUndoable(message: string): void {
  const last = (): string | undefined => useWorkbench.getState().contents.history.undo.at(-1)?.id;
  const step = last();
  const run = (): void =>
    last() === step ? undo() : toast('Other steps have followed it. Undo those first.');
  toast(message, { action: { label: 'Undo', run } });
}

/** Goes to where the step took effect. */
function show(verb: string, action: Action | undefined): void {
  if (!action) return;
  const { contents, documentId, editing } = useWorkbench.getState();
  const changes = action.changes.filter(({ kind, id }) => kind !== 'entity' && contents.documents.has(id));
  const change = changes.find(({ id }) => id === documentId) ?? changes.at(0);
  if (change && change.id !== documentId) goToDocument(change.id);
  const mention = change?.kind === 'edit' ? change.edit.put?.[0] : undefined;
  if (mention && !editing) selectMention(mention.id);
  // The step may have taken the selected mention away, and the keys need one to go on from.
  if (!editing && !selectedMention()) goToDocument(currentDocument()?.id);
  if (!editing) toast(`${verb}: ${action.label}`);
}
