import type { ReactElement } from 'react';
import { counted } from '../../text/wording.ts';
import { editAction } from '../../workspace/action.ts';
import { markRepeat, type Repeat, unmarkedRepeats } from '../../workspace/marking.ts';
import { answerOf, type Document } from '../../workspace/model.ts';
import { progressOf } from '../../workspace/progress.ts';
import { Button } from '../components/Button.tsx';
import { Checklist, useTicks } from '../components/Checklist.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { InContext } from '../components/InContext.tsx';
import { nextUnfinished } from '../documents/shelf.ts';
import { provenance } from '../state/decisions.ts';
import { closeDialog, openDialog } from '../state/dialogs.ts';
import { titleOf } from '../state/mention-state.ts';
import { openDocument } from '../state/navigation.ts';
import { dispatch } from '../state/projects.ts';
import { currentDocument, useDocument } from '../state/store.ts';
import { toastUndoable } from '../state/undo.ts';

function undecidedIn(document: Document): number {
  const { mentions, decided } = progressOf(document);
  return mentions - decided;
}

/** Reopens a finished document. Another is finished, after a question if work seems to be left in it. */
export function toggleFinished(): void {
  const document = currentDocument();
  if (!document) return;
  if (document.finished) {
    dispatch(editAction(`Reopen “${document.name}”`, document, { fields: { finished: false } }));
    return;
  }
  const repeats = unmarkedRepeats(document);
  if (repeats.length === 0 && undecidedIn(document) === 0) finish(document, []);
  else openDialog(<FinishDialog asked={document} repeats={repeats} />);
}

function finish(document: Document, repeats: readonly Repeat[]): void {
  closeDialog();
  const put = repeats.map((repeat) => markRepeat(repeat, provenance('propagated')));
  dispatch(editAction(`Finish “${document.name}”`, document, { put, fields: { finished: true } }));
  const next = nextUnfinished();
  if (next) openDocument(next.id);
  toastUndoable(`Finished “${document.name}”${next ? '' : ', the last one in the list'}.`);
}

function RepeatRow({ text, repeat }: { text: string; repeat: Repeat }): ReactElement {
  const answer = answerOf(repeat.original);
  return (
    <span className="place-row">
      <InContext text={text} span={repeat} />
      <span className="place-facts">
        {answer === undefined ? 'Stays undecided' : `Becomes ${titleOf(answer)}`}
      </span>
    </span>
  );
}

function FinishDialog({ asked, repeats }: { asked: Document; repeats: Repeat[] }): ReactElement {
  const ticks = useTicks<Repeat>();
  // Another tab may change the text meanwhile, and the repeats' offsets with it.
  const holds = useDocument()?.text === asked.text;
  const ticked = holds ? repeats.filter(ticks.has) : [];
  const undecided = undecidedIn(asked);
  const footer = (
    <>
      <Button onClick={closeDialog}>Keep working</Button>
      {ticked.length > 0 && <Button onClick={() => finish(asked, [])}>Finish without them</Button>}
      <Button variant="primary" shortcut="↵" data-autofocus onClick={() => finish(asked, ticked)}>
        {ticked.length > 0 ? `Mark ${counted(ticked.length, 'repeat')} and finish` : 'Finish anyway'}
      </Button>
    </>
  );
  return (
    <Dialog title="Before you finish" wide={repeats.length > 0} onClose={closeDialog} footer={footer}>
      {undecided > 0 && (
        <p className="notice warn">
          {counted(undecided, 'mention')} {undecided === 1 ? 'is' : 'are'} undecided, and will not count as
          gold.
        </p>
      )}
      {repeats.length > 0 && (
        <>
          <p>Names that you marked stand unmarked in {counted(repeats.length, 'other place')}.</p>
          <Checklist label="Unmarked repeats" items={repeats} ticks={ticks}>
            {(repeat) => <RepeatRow text={asked.text} repeat={repeat} />}
          </Checklist>
        </>
      )}
    </Dialog>
  );
}
