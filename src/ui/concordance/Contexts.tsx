import { type ReactElement, useState } from 'react';
import type { Entity } from '../../linker/types.ts';
import { counted, numeral } from '../../text/wording.ts';
import type { Entry } from '../../workspace/concordance.ts';
import { type Place, verdictFor } from '../../workspace/decide.ts';
import { answerOf, distinctEntities, entityKey, sameEntity } from '../../workspace/model.ts';
import { Button } from '../components/Button.tsx';
import { Checklist } from '../components/Checklist.tsx';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { PlaceRow } from '../components/PlaceRow.tsx';
import { SearchDialog } from '../inspector/SearchDialog.tsx';
import { rule } from '../state/decisions.ts';
import { openDialog } from '../state/dialogs.ts';
import { shownAnswer, titleOf } from '../state/mention-state.ts';
import { openDocument } from '../state/navigation.ts';
import { toastUndoable } from '../state/undo.ts';

function hasAnswer({ mention }: Place, answer: Entity | null): boolean {
  const own = answerOf(mention);
  return own !== undefined && sameEntity(own, answer);
}

/** The entry's decided links, then those suggested for the ticked mentions. */
function choicesFor(ticked: readonly Place[], answers: Entry['answers']): Entity[] {
  return distinctEntities([...answers.values(), ...ticked.map(shownAnswer)].filter((entity) => !!entity));
}

/** Every context of a name or entity. Ticked ones are relinked in one step. */
export function Contexts({ entry: { heading, places, answers } }: { entry: Entry }): ReactElement {
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  const has = ({ mention }: Place): boolean => ids.has(mention.id);
  const tick = (test: (place: Place) => boolean): void =>
    setIds(new Set(places.filter(test).map(({ mention }) => mention.id)));
  const ticked = places.filter(has);

  function relink(answer: Entity | null): void {
    // Those that have the answer already keep the record of who gave it.
    const rulings = ticked
      .filter((place) => !hasAnswer(place, answer))
      .map((place) => ({ ...place, verdict: verdictFor(answer) }));
    setIds(new Set());
    if (rulings.length === 0) return;
    const what = `${counted(rulings.length, 'mention')} to ${titleOf(answer)}`;
    rule(`Link ${what}`, rulings, 'propagated');
    toastUndoable(`Linked ${what}.`);
  }

  return (
    <section className="contexts" aria-label="Contexts">
      <div className="contexts-head">
        <h2 className="truncate" dir="auto">
          {heading}
        </h2>
        <div className="row">
          <span className="tally">Select</span>
          <Button onClick={() => tick(() => ticked.length < places.length)}>
            {ticked.length < places.length ? `All ${numeral(places.length)}` : 'None'}
          </Button>
          {Array.from(answers, ([key, answer]) => (
            <Button key={key} onClick={() => tick((place) => hasAnswer(place, answer))}>
              <span className="truncate">{titleOf(answer)}</span>
              <span className="tally">{places.filter((place) => hasAnswer(place, answer)).length}</span>
            </Button>
          ))}
          <span className="spacer" />
          <Menu
            variant="primary"
            label={ticked.length > 0 ? `Link ${numeral(ticked.length)} to` : 'Link to'}
            disabled={ticked.length === 0}
          >
            {choicesFor(ticked, answers).map((entity) => (
              <MenuItem key={entityKey(entity)} onClick={() => relink(entity)}>
                <span className="truncate">{entity.title}</span>
              </MenuItem>
            ))}
            <MenuItem onClick={() => relink(null)}>NIL</MenuItem>
            <MenuItem onClick={() => openDialog(<SearchDialog name={heading} onPick={relink} />)}>
              Search…
            </MenuItem>
          </Menu>
        </div>
      </div>
      <Checklist
        label={`Contexts of ${heading}`}
        items={places}
        ticks={{ has, toggle: (toggled) => tick((place) => has(place) !== (place === toggled)) }}
        onOpen={({ document, mention }) => openDocument(document.id, mention)}
      >
        {(place) => (
          <PlaceRow place={place}>
            <span className="truncate place-document">{place.document.name}</span>
          </PlaceRow>
        )}
      </Checklist>
      <p className="tally contexts-hint">Double-click a line, or press Enter on it, to open its document.</p>
    </section>
  );
}
