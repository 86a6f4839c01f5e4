import { type ReactElement, useCallback, useEffect, useMemo, useState } from 'react';
import { counted } from '../../text/wording.ts';
import type { Place } from '../../workspace/decide.ts';
import type { Document } from '../../workspace/model.ts';
import { awaitsReview, inReviewOrder, type Queued, type QueueKind, queuedIn } from '../../workspace/queue.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { Listbox } from '../components/Listbox.tsx';
import { PlaceRow } from '../components/PlaceRow.tsx';
import { ProbabilityBar } from '../components/ProbabilityBar.tsx';
import { Segmented } from '../components/Segmented.tsx';
import { Inspector } from '../inspector/Inspector.tsx';
import { ProjectRun } from '../linking/ProjectRun.tsx';
import { Unlinked } from '../linking/Unlinked.tsx';
import { useProjectRun } from '../linking/whole-project.ts';
import { shownSuggestion } from '../state/decisions.ts';
import { keyGroup, useKeys } from '../state/keys.ts';
import { goToDocument, openDocument, type Walk } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { mapInSlices } from '../state/slices.ts';
import { latest, selectedPlace, useWorkbench } from '../state/store.ts';
import { useComputed } from '../state/use-task.ts';
import './review.css';
import { Surroundings } from './Surroundings.tsx';

const KINDS = [
  { value: 'confidence', label: 'Least confident' },
  { value: 'disagreement', label: 'Models disagree' },
  { value: 'unsure', label: 'Unsure' },
] as const;

const NOTHING: Record<QueueKind, string> = {
  confidence: 'Undecided mentions appear here once their documents are linked.',
  disagreement: 'Undecided mentions on which NCEL and the factor graph differ appear here.',
  unsure: 'Mentions that you mark as unsure, with u, wait here for a second look.',
};

function openInText(): void {
  const place = selectedPlace();
  if (place) openDocument(place.document.id, place.mention);
}

const KEYS = keyGroup('Moving', [[['o'], 'Open the mention in its document', openInText]]);

/** The queue keeps its order while it is worked through, though decisions change the probabilities. */
function useQueue(kind: QueueKind): Queued[] | undefined {
  const project = useWorkbench((state) => state.open);
  const isLinking = useProjectRun(({ run }) => run !== undefined);
  return useComputed(
    useCallback(
      async (signal) => {
        if (!project) return [];
        const { documents, suggestions } = project.state;
        const shareOf = (document: Document): Queued[] =>
          queuedIn(document, suggestions.get(document.id), kind);
        return inReviewOrder(await mapInSlices(documents.values(), shareOf, signal));
      },
      // A run over the project brings new suggestions.
      [project, kind, isLinking],
    ),
  );
}

function QueueRow({ queued }: { queued: Place }): ReactElement {
  const place = latest(queued);
  if (!place) return <span className="muted">This mention is gone.</span>;
  const suggestion = !place.mention.decision && shownSuggestion(place);
  return (
    <PlaceRow place={place}>
      <span className="truncate place-document">{place.document.name}</span>
      {suggestion && <ProbabilityBar value={suggestion.probability} model={suggestion.model} />}
    </PlaceRow>
  );
}

function Queue({ queue, kind }: { queue: Queued[]; kind: QueueKind }): ReactElement {
  useWorkbench((state) => state.contents);
  const selectedId = useWorkbench((state) => state.selectedId);
  const indexOf = useCallback((id?: string) => queue.findIndex(({ mention }) => mention.id === id), [queue]);
  const { walk, goTo } = useMemo(() => {
    const goTo = (index: number): void => {
      const place = queue[index] && latest(queue[index]);
      if (place) goToDocument(place.document.id, place.mention);
    };
    const seek = (direction: 1 | -1, test: (place: Place) => boolean): void => {
      let index = indexOf(useWorkbench.getState().selectedId) + direction;
      for (; queue[index]; index += direction) {
        const place = latest(queue[index]);
        if (place && test(place)) break;
      }
      goTo(index);
    };
    const walk: Walk = {
      step: (direction) => seek(direction, () => true),
      advance: () => seek(1, ({ mention }) => awaitsReview(mention, kind)),
    };
    return { walk, goTo };
  }, [queue, kind, indexOf]);
  useEffect(() => goTo(0), [goTo]);
  useKeys(KEYS);
  return (
    <>
      <div className="queue">
        <Surroundings onOpen={openInText} />
        <Listbox
          label="Review queue"
          items={queue}
          rowHeight={58}
          active={indexOf(selectedId)}
          onActivate={goTo}
        >
          {(queued) => <QueueRow queued={queued} />}
        </Listbox>
      </div>
      <Inspector walk={walk} />
    </>
  );
}

export default function ReviewView(): ReactElement {
  const blind = useSettings((settings) => settings.blind);
  const [chosen, setKind] = useState<QueueKind>('confidence');
  const kind = blind ? 'unsure' : chosen;
  const queue = useQueue(kind);
  return (
    <div className="review">
      <div className="view-bar">
        <h1>Review</h1>
        <Segmented label="Queue" value={kind} options={blind ? KINDS.slice(-1) : KINDS} onChange={setKind} />
        <span className="tally spacer">{queue && counted(queue.length, 'mention')}</span>
        {kind !== 'unsure' && <Unlinked />}
        <ProjectRun />
      </div>
      {!queue && <progress className="waiting" aria-label="Sorting the mentions" />}
      {queue?.length === 0 && (
        <EmptyState title="Nothing to review">
          <p>{NOTHING[kind]}</p>
        </EmptyState>
      )}
      {queue && queue.length > 0 && <Queue queue={queue} kind={kind} />}
    </div>
  );
}
