import type { ReactElement, ReactNode } from 'react';
import type { Place } from '../../workspace/decide.ts';
import { STATE_LABELS, shownAnswer, stateOf, titleOf } from '../state/mention-state.ts';
import { InContext } from './InContext.tsx';

/** A mention in a list: its words in context, and under them its state, its link and `children`. */
export function PlaceRow({ place, children }: { place: Place; children?: ReactNode }): ReactElement {
  const state = stateOf(place);
  const answer = shownAnswer(place);
  return (
    <span className="place-row" data-state={state}>
      <InContext text={place.document.text} span={place.mention} />
      <span className="place-facts">
        <span className="state">{STATE_LABELS[state]}</span>
        <span className="truncate place-answer">
          {answer !== undefined && state !== 'nil' && titleOf(answer)}
        </span>
        {children}
      </span>
    </span>
  );
}
