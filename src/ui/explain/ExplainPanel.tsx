import { type ReactElement, useState } from 'react';
import { numeral } from '../../text/wording.ts';
import { answerOf } from '../../workspace/model.ts';
import { progressOf } from '../../workspace/progress.ts';
import { Button, IconButton } from '../components/Button.tsx';
import { Checkbox } from '../components/Checkbox.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { ErrorNotice } from '../components/ErrorNotice.tsx';
import { Segmented } from '../components/Segmented.tsx';
import { toastError } from '../components/toast.ts';
import { copySharedLink } from '../examples/shared-link.ts';
import { openDialog } from '../state/dialogs.ts';
import { useKeys } from '../state/keys.ts';
import { useWorkbench } from '../state/store.ts';
import { useAlterations } from './alterations.ts';
import { CompareView } from './CompareView.tsx';
import { useDisagreements } from './disagreements.ts';
import { FactorGraphView } from './FactorGraphView.tsx';
import { GraphView } from './GraphView.tsx';
import { NcelView } from './NcelView.tsx';
import { PapersDialog } from './PapersDialog.tsx';
import { isAllDecided, type Run, usePassage, useRun } from './run.ts';
import { AS_TRAINED, TABS, type Tab, useExplain } from './settings.ts';
import { WhatIfView } from './WhatIfView.tsx';
import './explain.css';
import './drawing.css';
import './narrow.css';

const VIEWS = {
  graph: GraphView,
  ncel: NcelView,
  'factor-graph': FactorGraphView,
  compare: CompareView,
  'what-if': WhatIfView,
};
const ORDER = Object.keys(TABS) as Tab[];

export default function ExplainPanel(): ReactElement {
  const settings = useExplain();
  const { tab } = settings;
  const { run, busy, error } = useRun({ ...settings, timed: tab === 'compare' });
  const selected = useSelected(run);
  const disagreements = useDisagreements(run);
  const show = (next: Tab): void => useExplain.setState({ tab: next });
  const next = ORDER[(ORDER.indexOf(tab) + 1) % ORDER.length];
  useKeys([{ keys: ['v'], label: 'Next view of the models', group: 'Explaining', run: () => show(next) }]);

  const View = VIEWS[tab];

  return (
    <div className="explain" aria-busy={busy}>
      <div className="explain-bar">
        <Segmented
          label="View of the models"
          value={tab}
          options={ORDER.map((value) => ({ value, label: TABS[value] }))}
          onChange={show}
        />
        {run && <Scope run={run} />}
        <span className="spacer" />
        {run && <Altered run={run} />}
        <Evidence />
        <Button variant="quiet" onClick={() => openDialog(<PapersDialog />)}>
          How they work
        </Button>
        <IconButton
          icon="link"
          label="Copy a link to this view"
          onClick={() => copySharedLink().catch(toastError)}
        />
        {busy && <progress aria-label="Running the models" />}
      </div>
      {error && <ErrorNotice>The models could not be run. {error}</ErrorNotice>}
      {run && run.mentions.length > 0 && <View {...{ run, selected, busy, disagreements }} />}
      {!run && !busy && !error && (
        <EmptyState title="Nothing to explain yet">
          <p>
            Select a name in the text to mark it. Its candidates, and how each model weighs them, appear here.
          </p>
        </EmptyState>
      )}
    </div>
  );
}

/** Stays where it was while the selection is in a part of the document that is still being run. */
function useSelected(run: Run | undefined): number {
  const selectedId = useWorkbench((state) => state.selectedId);
  const [last, setLast] = useState(0);
  const found = run?.mentions.findIndex(({ id }) => id === selectedId) ?? -1;
  if (found >= 0 && found !== last) setLast(found);
  return found >= 0 ? found : Math.max(0, Math.min(last, (run?.mentions.length ?? 0) - 1));
}

function Scope({ run: { document, mentions } }: { run: Run }): ReactElement | false {
  const own = mentions.filter(({ margin }) => !margin).length;
  return (
    own < mentions.length && (
      <span className="muted small">
        The {own} mentions around the selection, of {numeral(progressOf(document).mentions)}
      </span>
    )
  );
}

function Altered({ run }: { run: Run }): ReactElement | false {
  const changes = useAlterations(run);
  return (
    changes.length > 0 && (
      <span className="altered">
        <span className="badge warn">What if: {changes.join(', ')}</span>
        <Button variant="quiet" icon="undo" onClick={() => useExplain.setState(AS_TRAINED)}>
          Reset
        </Button>
      </span>
    )
  );
}

function Evidence(): ReactElement | undefined {
  const evidence = useExplain((settings) => settings.evidence);
  const { passage, request } = usePassage() ?? {};
  if (passage && isAllDecided(passage)) {
    return <span className="muted small">All decided, so the models run without your decisions</span>;
  }
  const isTold = passage?.mentions.some(
    (mention, i) => answerOf(mention) !== undefined || request?.mentions[i].remembered,
  );
  if (!isTold) return undefined;
  return (
    <Checkbox
      className="small"
      checked={evidence}
      onChange={(checked) => useExplain.setState({ evidence: checked })}
    >
      Use my decisions
    </Checkbox>
  );
}
