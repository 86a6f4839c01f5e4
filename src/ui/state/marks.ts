import type { Span } from '../../text/span.ts';
import { editAction } from '../../workspace/action.ts';
import { isUntouched } from '../../workspace/edit.ts';
import { newId } from '../../workspace/ids.ts';
import { mentionAt, withSpan } from '../../workspace/marking.ts';
import { isRejected, surfaceOf } from '../../workspace/model.ts';
import { type Edge, moveEdge, snapSelection } from '../../workspace/snap.ts';
import { announce, toast } from '../components/toast.ts';
import { giveVerdict } from './decisions.ts';
import { stepMention } from './navigation.ts';
import { dispatch } from './projects.ts';
import { currentDocument, selectedMention, useWorkbench } from './store.ts';

/** Marks the selected words and selects the mention. With `exact`, the edges may lie inside words. */
export function markSelection(exact = false): boolean {
  const { selection } = useWorkbench.getState();
  const document = currentDocument();
  const span = document && selection && snapSelection(document.text, selection, exact);
  if (!document || !span) return false;
  const known = mentionAt(document, span);
  const mention = known ?? { id: newId(), ...span };
  if (!known || isRejected(known)) {
    const edit = withSpan(document, { ...mention, decision: undefined }, span);
    dispatch(editAction(`Mark “${surfaceOf(document, span)}”`, document, edit));
  }
  useWorkbench.setState({ selectedId: mention.id, selection: undefined });
  return true;
}

/** A found mention is rejected, not removed, so that it is not found again. */
export function unmarkSelected(): void {
  const [document, mention] = [currentDocument(), selectedMention()];
  if (!document || !mention) return;
  stepMention(1);
  if (mention.found) giveVerdict(mention.id, { verdict: 'rejected' });
  else dispatch(editAction(`Unmark “${surfaceOf(document, mention)}”`, document, { remove: [mention.id] }));
}

export function moveSelectedEdge(edge: Edge, direction: 1 | -1): void {
  const [document, mention] = [currentDocument(), selectedMention()];
  const span = document && mention && moveEdge(document.text, mention, edge, direction);
  if (span) resizeSelected(span);
}

export function resizeSelected(span: Span): void {
  const [document, mention] = [currentDocument(), selectedMention()];
  if (!document || !mention) return;
  const words = `“${surfaceOf(document, span)}”`;
  const known = mentionAt(document, span);
  if (known === mention) return;
  if (known && !isUntouched(known) && !isRejected(known)) {
    toast(`${words} is a mention already.`);
    return;
  }
  dispatch(editAction(`Change a mention to ${words}`, document, withSpan(document, mention, span)));
  announce(words);
}

export function noteSelected(note: string, step: 'new' | 'join'): void {
  const [document, mention] = [currentDocument(), selectedMention()];
  if (!document || !mention) return;
  const put = [{ ...mention, note: note || undefined }];
  dispatch(editAction(`Write a note on “${surfaceOf(document, mention)}”`, document, { put }), { step });
}
