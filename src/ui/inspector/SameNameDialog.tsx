import type { ReactElement } from 'react';
import type { Entity } from '../../linker/types.ts';
import { counted } from '../../text/wording.ts';
import { namesakes, type Place, verdictFor } from '../../workspace/decide.ts';
import { answerOf, isUndecided, type Mention, surfaceOf } from '../../workspace/model.ts';
import { Button } from '../components/Button.tsx';
import { Checklist, useTicks } from '../components/Checklist.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { PlaceRow } from '../components/PlaceRow.tsx';
import { toast } from '../components/toast.ts';
import { rule } from '../state/decisions.ts';
import { closeDialog, openDialog } from '../state/dialogs.ts';
import { titleOf } from '../state/mention-state.ts';
import { stepMention } from '../state/navigation.ts';
import { currentDocument, selectedMention, useWorkbench } from '../state/store.ts';
import { toastUndoable } from '../state/undo.ts';

/** Starts from the selected mention if it is decided, and otherwise from the one that was decided just now. */
export function askToApplyToNamesakes(): void {
  const document = currentDocument();
  const last = document?.mentions.find(({ id }) => id === useWorkbench.getState().decidedId);
  const mention = [selectedMention(), last].find((other) => other && answerOf(other) !== undefined);
  if (document && mention) askToApplyFrom({ document, mention });
  else toast('Decide a mention first, then apply that to the others of its name.');
}

export function askToApplyFrom(place: Place): void {
  const others = namesakes(place);
  if (others.length === 0) toast('No other mention of this name here needs that link.');
  else openDialog(<SameNameDialog place={place} others={others} />);
}

function apply({ document }: Place, mentions: readonly Mention[], answer: Entity | null): void {
  closeDialog();
  const places = counted(mentions.length, 'mention');
  const rulings = mentions.map((mention) => ({ document, mention, verdict: verdictFor(answer) }));
  rule(`Link ${places} to ${titleOf(answer)}`, rulings, 'propagated');
  const isReviewing = useWorkbench.getState().view !== 'annotate';
  if (!isReviewing && selectedMention()?.decision) stepMention(1, isUndecided);
  toastUndoable(`Linked ${places} to ${titleOf(answer)}.`);
}

function SameNameDialog({ place, others }: { place: Place; others: Mention[] }): ReactElement {
  const { document, mention } = place;
  const answer = answerOf(mention) ?? null;
  // An earlier decision is overruled only on purpose.
  const ticks = useTicks<Mention>(isUndecided);
  const ticked = others.filter(ticks.has);
  const footer = (
    <Button
      variant="primary"
      shortcut="↵"
      data-autofocus
      disabled={ticked.length === 0}
      onClick={() => apply(place, ticked, answer)}
    >
      Apply to {counted(ticked.length, 'mention')}
    </Button>
  );
  return (
    <Dialog
      title={`Link “${surfaceOf(document, mention)}” to ${titleOf(answer)}`}
      wide
      onClose={closeDialog}
      footer={footer}
    >
      <Checklist label="Mentions of the same name" items={others} ticks={ticks}>
        {(other) => <PlaceRow place={{ document, mention: other }} />}
      </Checklist>
      <p className="muted">
        This decides mentions in this document alone. Elsewhere, the link is only offered first.
      </p>
    </Dialog>
  );
}
