import { type ReactElement, useCallback, useId, useState } from 'react';
import { counted } from '../../text/wording.ts';
import { type Ruling, rulingsAbove } from '../../workspace/decide.ts';
import { type Document, isUndecided } from '../../workspace/model.ts';
import { Button } from '../components/Button.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { Segmented } from '../components/Segmented.tsx';
import { rule } from '../state/decisions.ts';
import { closeDialog } from '../state/dialogs.ts';
import { stepMention } from '../state/navigation.ts';
import { changeSettings, useSettings } from '../state/settings.ts';
import { mapInSlices } from '../state/slices.ts';
import { selectedMention, useWorkbench } from '../state/store.ts';
import { toastUndoable } from '../state/undo.ts';
import { useComputed } from '../state/use-task.ts';

const SCOPES = [
  { value: 'document', label: 'This document' },
  { value: 'project', label: 'All unfinished documents' },
] as const;
type Scope = (typeof SCOPES)[number]['value'];

function documentsIn(scope: Scope): Document[] {
  const { contents, documentId } = useWorkbench.getState();
  return [...contents.documents.values()].filter(({ id, finished }) =>
    scope === 'document' ? id === documentId : !finished,
  );
}

function rulingsIn(document: Document, threshold: number): Ruling[] {
  return rulingsAbove(document, useWorkbench.getState().contents.suggestions.get(document.id), threshold);
}

function accept(scope: Scope, threshold: number): void {
  closeDialog();
  const rulings = documentsIn(scope).flatMap((document) => rulingsIn(document, threshold));
  if (rulings.length === 0) return;
  const suggestions = counted(rulings.length, 'suggestion');
  rule(`Accept ${suggestions}`, rulings, 'bulk');
  if (selectedMention()?.decision) stepMention(1, isUndecided);
  toastUndoable(`Accepted ${suggestions}.`);
}

export function AcceptAboveDialog(): ReactElement {
  const [scope, setScope] = useState<Scope>('document');
  const threshold = useSettings((settings) => settings.threshold);
  const suggestions = useWorkbench(({ contents }) => contents.suggestions);
  const form = useId();
  const count = useComputed(
    useCallback(
      async (signal) => {
        const countIn = (document: Document): number =>
          rulingsAbove(document, suggestions.get(document.id), threshold).length;
        return (await mapInSlices(documentsIn(scope), countIn, signal)).reduce((sum, part) => sum + part, 0);
      },
      [scope, threshold, suggestions],
    ),
  );
  const footer = (
    <Button variant="primary" type="submit" form={form} shortcut="↵" disabled={count === 0}>
      Accept {count === undefined ? '…' : counted(count, 'suggestion')}
    </Button>
  );
  return (
    <Dialog title="Accept all above a probability" onClose={closeDialog} footer={footer}>
      <form
        id={form}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          accept(scope, threshold);
        }}
      >
        <label className="field">
          At least {Math.round(threshold * 100)}% probable
          <input
            data-autofocus
            type="range"
            min={50}
            max={99}
            value={Math.round(threshold * 100)}
            onChange={({ target }) => changeSettings({ threshold: target.valueAsNumber / 100 })}
          />
        </label>
        <Segmented label="Where" value={scope} options={SCOPES} onChange={setScope} />
        <p className="muted">
          These are recorded as accepted in bulk, apart from the links that you looked at. One undo takes them
          all back.
        </p>
      </form>
    </Dialog>
  );
}
