import type { ReactElement, ReactNode } from 'react';
import type { Entity } from '../../linker/types.ts';
import type { Place } from '../../workspace/decide.ts';
import { entityKey, sameEntity } from '../../workspace/model.ts';
import { entityOfLink } from '../../workspace/records.ts';
import { Button } from '../components/Button.tsx';
import { ProbabilityBar } from '../components/ProbabilityBar.tsx';
import { linkAgain } from '../linking/live.ts';
import { shownAnswer, stateOf } from '../state/mention-state.ts';
import { useSettings } from '../state/settings.ts';
import { EntityLinks } from './EntityLinks.tsx';
import { useEntityCards } from './entity-cards.ts';
import { linkedAt, offersAt } from './mention-commands.tsx';
import { Related } from './Related.tsx';

interface CandidateProps {
  shortcut?: number;
  title: string;
  probability?: number;
  /** The mention's state, if this is its answer. */
  state?: string;
  onChoose(): void;
  children?: ReactNode;
}

function Candidate({
  shortcut,
  title,
  probability,
  state,
  onChoose,
  children,
}: CandidateProps): ReactElement {
  const model = useSettings((settings) => settings.model);
  return (
    <li className="candidate" data-state={state}>
      <button
        type="button"
        aria-keyshortcuts={shortcut?.toString()}
        aria-current={state !== undefined}
        onClick={onChoose}
      >
        <kbd>{shortcut ?? '·'}</kbd>
        <span className="candidate-title">{title}</span>
        {probability !== undefined && <ProbabilityBar value={probability} model={model} />}
      </button>
      {children}
    </li>
  );
}

export function Candidates({
  place,
  onChoose,
}: {
  place: Place;
  onChoose(answer: Entity | null): void;
}): ReactElement {
  const { model, blind } = useSettings();
  const linked = linkedAt(place);
  const offers = offersAt(place);
  const cards = useEntityCards(offers.map(({ entity }) => entity));
  const [answer, { proposal }] = [shownAnswer(place), place.mention];
  const proposed = proposal && !blind ? entityOfLink(proposal) : undefined;
  const is = (a: Entity | null | undefined, b: Entity | null): boolean => a !== undefined && sameEntity(a, b);
  const stateFor = (entity: Entity | null): string | undefined =>
    is(answer, entity) ? stateOf(place) : undefined;
  const prediction = blind ? undefined : linked?.predictions[model];
  const isNilFirst = prediction?.answer === null && !offers.at(0)?.chosen;
  const nil = (
    <Candidate
      shortcut={0}
      title="NIL: it has no article"
      probability={prediction?.nilProbability}
      state={stateFor(null)}
      onChoose={() => onChoose(null)}
    />
  );
  return (
    <>
      {linked?.failed && (
        <div className="notice bad stack">
          <p>This mention could not be linked, and will be tried again. {linked.failed}</p>
          <Button onClick={linkAgain}>Try now</Button>
        </div>
      )}
      {!linked && <progress className="after-a-while" aria-label="Finding candidates" />}
      {linked && !linked.failed && offers.length === 0 && (
        <p className="muted inset">
          The pack has no candidates for these words. Search for another name, or choose NIL.
        </p>
      )}
      <ol className="candidates" aria-label="Candidates">
        {isNilFirst && nil}
        {offers.map(({ entity, probability, chosen }, i) => {
          const card = cards[i];
          const label = entity.label ?? card?.label;
          return (
            <Candidate
              key={entityKey(entity)}
              shortcut={i < 9 ? i + 1 : undefined}
              title={entity.title}
              probability={probability}
              state={stateFor(entity)}
              onChoose={() => onChoose(entity)}
            >
              <div className="candidate-facts">
                {label ? <span className="truncate spacer">{label}</span> : <Related card={card} />}
                {chosen > 0 && <span className="badge good">Chosen {chosen}×</span>}
                {is(proposed, entity) && <span className="badge">In the file</span>}
                <EntityLinks entity={{ ...card, ...entity }} />
              </div>
              {label && card?.related.length !== 0 && (
                <p className="candidate-related">
                  <Related card={card} />
                </p>
              )}
            </Candidate>
          );
        })}
        {!isNilFirst && nil}
      </ol>
    </>
  );
}
