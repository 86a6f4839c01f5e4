import type { ReactElement } from 'react';
import { dateAndTime, outOf, percent } from '../../text/wording.ts';
import type { Place } from '../../workspace/decide.ts';
import { isRejected, type Provenance, surfaceOf } from '../../workspace/model.ts';
import { IconButton } from '../components/Button.tsx';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { shownSuggestion } from '../state/decisions.ts';
import { moveSelectedEdge, unmarkSelected } from '../state/marks.ts';
import { STATE_LABELS, shownAnswer, stateOf, titleOf } from '../state/mention-state.ts';
import type { Walk } from '../state/navigation.ts';
import { askToApplyToNamesakes } from './SameNameDialog.tsx';

const HOW: Record<Provenance['how'], string> = {
  single: 'Decided singly',
  bulk: 'Decided in bulk',
  propagated: 'Propagated from the same name',
  imported: 'Imported',
};

const EDGE_MOVES = [
  ['Start a word earlier', '{', 'start', -1],
  ['Start a word later', '}', 'start', 1],
  ['End a word earlier', '[', 'end', -1],
  ['End a word later', ']', 'end', 1],
] as const;

function describe({ by, how, at }: Provenance): string {
  const time = Date.parse(at ?? '');
  return [HOW[how], by, ...(Number.isNaN(time) ? [] : [dateAndTime(time)])].join(' · ');
}

function positionOf({ document, mention }: Place): string {
  const live = document.mentions.filter((other) => !isRejected(other));
  return `Mention ${outOf(live.indexOf(mention) + 1, live.length)}`;
}

function MentionMenu(): ReactElement {
  return (
    <Menu icon="more" aria-label="Mention actions" title="Mention actions">
      <MenuItem shortcut="s" onClick={askToApplyToNamesakes}>
        Apply to the same name…
      </MenuItem>
      <hr />
      {EDGE_MOVES.map(([label, key, edge, direction]) => (
        <MenuItem key={key} shortcut={key} onClick={() => moveSelectedEdge(edge, direction)}>
          {label}
        </MenuItem>
      ))}
      <hr />
      <MenuItem shortcut="⌫" onClick={unmarkSelected}>
        Unmark
      </MenuItem>
    </Menu>
  );
}

export function MentionHead({ place, walk }: { place: Place; walk: Walk }): ReactElement {
  const { document, mention } = place;
  const state = stateOf(place);
  const answer = shownAnswer(place);
  const suggestion = mention.decision ? undefined : shownSuggestion(place);
  const surface = surfaceOf(document, mention);
  return (
    <div className="mention-head">
      <div className="mention-title">
        <h2 className="truncate spacer" dir="auto">
          {surface}
        </h2>
        <IconButton
          icon="left"
          label="Previous mention"
          title="Previous mention (k)"
          onClick={() => walk.step(-1)}
        />
        <IconButton icon="right" label="Next mention" title="Next mention (j)" onClick={() => walk.step(1)} />
        <MentionMenu />
      </div>
      <p className="mention-answer" data-state={state} aria-live="polite" aria-atomic="true">
        <span className="visually-hidden">{surface}: </span>
        <span className="state">{STATE_LABELS[state]}</span>{' '}
        <span className="truncate">{answer !== undefined && state !== 'nil' && titleOf(answer)}</span>{' '}
        {suggestion && (
          <span className="tally">
            {suggestion.remembered ? 'as before' : percent(suggestion.probability)}
          </span>
        )}
        {mention.type && <span className="badge">{mention.type}</span>}
      </p>
      <p className="provenance truncate">
        {mention.decision ? describe(mention.decision) : positionOf(place)}
      </p>
    </div>
  );
}
