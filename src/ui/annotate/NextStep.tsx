import type { ReactElement } from 'react';
import { progressOf } from '../../workspace/progress.ts';
import { Button } from '../components/Button.tsx';
import { markSelection } from '../state/marks.ts';
import { useSettings } from '../state/settings.ts';
import { currentDocument, useWorkbench, type WorkbenchState } from '../state/store.ts';
import { setEditing } from './document-commands.tsx';
import { toggleFinished } from './FinishDialog.tsx';

const STEPS = {
  edit: {
    text: 'Editing the text. Mentions stay on their words.',
    verb: 'Done',
    key: 'Esc',
    run: () => setEditing(false),
  },
  mark: { text: 'Make the selected words a mention?', verb: 'Mark', key: 'm', run: () => markSelection() },
  finish: { text: 'Every mention is decided.', verb: 'Finish and go on', key: 'f', run: toggleFinished },
};

function stepFor(state: WorkbenchState): keyof typeof STEPS | undefined {
  if (state.editing) return 'edit';
  if (state.selection) return 'mark';
  const document = currentDocument(state);
  if (!document || document.finished) return undefined;
  const { mentions, decided } = progressOf(document);
  return mentions > 0 && decided === mentions ? 'finish' : undefined;
}

/** Offers the one thing that is likely to come next, if there is one. */
export function NextStep(): ReactElement {
  const name = useWorkbench(stepFor);
  // Over the short text above the models' views, the offer to finish would hide what is being studied.
  const step =
    useSettings(({ explaining }) => explaining) && name === 'finish' ? undefined : name && STEPS[name];
  return (
    <div role="status" className="next-step">
      {step && (
        <div>
          {step.text}
          {/* A press must not take the selection from the text. */}
          <Button
            variant="primary"
            shortcut={step.key}
            onMouseDown={(event) => event.preventDefault()}
            onClick={step.run}
          >
            {step.verb}
          </Button>
        </div>
      )}
    </div>
  );
}
