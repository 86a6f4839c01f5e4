import { editAction } from '../../workspace/action.ts';
import { deleteDocument } from '../../workspace/documents.ts';
import { type Document, isUndecided } from '../../workspace/model.ts';
import { NameDialog } from '../components/NameDialog.tsx';
import { toast } from '../components/toast.ts';
import { turnDocument } from '../documents/shelf.ts';
import { focusText } from '../editor/Editor.tsx';
import { openDialog } from '../state/dialogs.ts';
import { type KeyBinding, keyGroup } from '../state/keys.ts';
import { markSelection, moveSelectedEdge, unmarkSelected } from '../state/marks.ts';
import { stepMention, type Walk } from '../state/navigation.ts';
import { dispatch } from '../state/projects.ts';
import { changeSettings, useSettings } from '../state/settings.ts';
import { useWorkbench } from '../state/store.ts';
import { toastUndoable } from '../state/undo.ts';
import { AcceptAboveDialog } from './AcceptAboveDialog.tsx';
import { toggleFinished } from './FinishDialog.tsx';

export const documentWalk: Walk = {
  step: (direction) => stepMention(direction),
  advance: () => stepMention(1, isUndecided),
};

export function setEditing(editing: boolean): void {
  useWorkbench.setState({ editing });
}

export function toggleExplaining(): void {
  changeSettings({ explaining: !useSettings.getState().explaining });
}

export function askToAcceptAbove(): void {
  if (useSettings.getState().blind) toast('There is nothing to accept in blind mode.');
  else openDialog(<AcceptAboveDialog />);
}

export function askToRename(document: Document): void {
  const onName = (name: string): void =>
    dispatch(editAction(`Rename “${document.name}”`, document, { fields: { name } }));
  openDialog(
    <NameDialog title="Rename the document" verb="Rename" initial={document.name} onName={onName} />,
  );
}

export function remove(document: Document): void {
  dispatch(deleteDocument(document));
  toastUndoable(`Deleted “${document.name}”.`);
}

function mark(exact: boolean): void {
  if (!markSelection(exact)) toast('Select some words first: press t, then Shift with the arrow keys.');
}

function searchDocuments(): void {
  useWorkbench.setState({ browsing: true });
  // On a narrow screen the list has yet to be shown.
  queueMicrotask(() => document.querySelector<HTMLElement>('.sidebar input')?.focus());
}

function leave(): boolean {
  const { editing, browsing } = useWorkbench.getState();
  useWorkbench.setState({ editing: false, browsing: false });
  return editing || browsing;
}

export const DOCUMENT_KEYS: KeyBinding[] = [
  ...keyGroup('Moving', [
    [['J', 'K'], 'Next, previous undecided', (key) => void stepMention(key === 'J' ? 1 : -1, isUndecided)],
    [['n', 'p'], 'Next, previous document', (key) => turnDocument(key === 'n' ? 1 : -1)],
    [['l'], 'Search the documents', searchDocuments],
  ]),
  ...keyGroup('Marking', [
    [['t'], 'Put the cursor in the text', focusText],
    [['m'], 'Mark the selected words', () => mark(false)],
    [['M'], 'Mark exactly what is selected', () => mark(true)],
    [['{', '}'], 'Move the start by a word', (key) => moveSelectedEdge('start', key === '}' ? 1 : -1)],
    [['[', ']'], 'Move the end by a word', (key) => moveSelectedEdge('end', key === ']' ? 1 : -1)],
    [['Backspace', 'Delete'], 'Unmark', unmarkSelected],
  ]),
  ...keyGroup('The document', [
    [['b'], 'Accept all above a probability', askToAcceptAbove],
    [['f'], 'Finish, or reopen', toggleFinished],
    [['e'], 'Edit the text', () => setEditing(true)],
    [['Escape'], 'Stop editing', leave],
    [['g'], 'Explain the links', toggleExplaining],
  ]),
];
