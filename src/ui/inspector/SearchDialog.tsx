import {
  type KeyboardEvent,
  type ReactElement,
  useCallback,
  useEffect,
  useEffectEvent,
  useId,
  useState,
} from 'react';
import type { Entity } from '../../linker/types.ts';
import type { Place } from '../../workspace/decide.ts';
import { entityKey } from '../../workspace/model.ts';
import { Dialog } from '../components/Dialog.tsx';
import { Icon } from '../components/Icon.tsx';
import { InContext } from '../components/InContext.tsx';
import { closeDialog, openDialog } from '../state/dialogs.ts';
import { useComputed } from '../state/use-task.ts';
import { EntityLinks, sourceOf } from './EntityLinks.tsx';
import { useEntityCards } from './entity-cards.ts';
import { lookUp } from './look-up.ts';
import { NewEntityDialog } from './NewEntityDialog.tsx';
import { Related } from './Related.tsx';

export interface SearchDialogProps {
  /** The words to link, which are also the first query. */
  name: string;
  /** Where they stand, if in one place. */
  place?: Place;
  onPick(entity: Entity): void;
}

function Result({ entity, isUnknown }: { entity: Entity; isUnknown: boolean }): ReactElement {
  const source = isUnknown ? 'Not in the pack' : sourceOf(entity);
  return (
    <>
      <span className="result-title">{entity.title}</span>
      <span className="truncate spacer muted">{entity.label}</span>
      {source && <span className="badge">{source}</span>}
    </>
  );
}

/** More about the result that has the cursor, to tell it from its namesakes. */
function ResultCard({ entity }: { entity: Entity }): ReactElement {
  const [card] = useEntityCards([entity]);
  return (
    <>
      <Related card={card} />
      <EntityLinks entity={entity} />
    </>
  );
}

export function SearchDialog({ name, place, onPick }: SearchDialogProps): ReactElement {
  const id = useId();
  const [query, setQuery] = useState(name.replace(/\s+/g, ' '));
  const [cursor, setCursor] = useState(0);
  const findings = useComputed(useCallback(() => lookUp(query), [query]));
  const canCreate = findings && !findings.identifier && query.trim() !== '';
  /** Null is the row that creates an entity. */
  const rows: (Entity | null)[] = [...(findings?.entities ?? []), ...(canCreate ? [null] : [])];
  const active = Math.min(cursor, rows.length - 1);

  function pick(row: Entity | null): void {
    closeDialog();
    if (row) onPick(row);
    else openDialog(<NewEntityDialog name={query.trim()} onCreate={onPick} />);
  }

  // Enter may come before the results of the last letters do.
  const [hasEntered, setEntered] = useState(false);
  const isFresh = findings?.query === query;
  const pickActive = useEffectEvent(() => {
    setEntered(false);
    if (active >= 0) pick(rows[active]);
  });
  useEffect(() => void (hasEntered && isFresh && pickActive()), [hasEntered, isFresh]);

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setCursor(rows.length > 0 ? (active + step + rows.length) % rows.length : 0);
    else if (event.key === 'Enter' && !event.nativeEvent.isComposing) setEntered(true);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog title={`Link “${name}”`} onClose={closeDialog}>
      {place && <InContext text={place.document.text} span={place.mention} />}
      <label className="search-field large">
        <Icon name="search" />
        <input
          data-autofocus
          role="combobox"
          aria-label="Search for an entity"
          aria-expanded={rows.length > 0}
          aria-controls={id}
          aria-activedescendant={active < 0 ? undefined : `${id}-${active}`}
          autoComplete="off"
          spellCheck={false}
          value={query}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => {
            setQuery(target.value);
            setCursor(0);
            setEntered(false);
          }}
          onKeyDown={onKeyDown}
        />
        {!isFresh && <progress className="after-a-while" aria-label="Searching" />}
      </label>
      {findings?.error && <p className="notice warn">Results may be missing. {findings.error}</p>}
      <div id={id} className="results" role="listbox" aria-label="Entities" aria-busy={!isFresh}>
        {rows.map((row, i) => (
          // biome-ignore lint/a11y: the field holds the focus and takes the keys for its results.
          <div
            key={row ? entityKey(row) : ''}
            id={`${id}-${i}`}
            role="option"
            aria-selected={i === active}
            ref={(element) => void (i === active && element?.scrollIntoView({ block: 'nearest' }))}
            onClick={() => pick(row)}
          >
            {row ? (
              <Result entity={row} isUnknown={findings?.identifier === 'unknown'} />
            ) : (
              <>
                <Icon name="plus" />
                <span className="truncate">Create “{query.trim()}” as an entity of your own</span>
              </>
            )}
          </div>
        ))}
      </div>
      <div className="result-card">{rows[active] && <ResultCard entity={rows[active]} />}</div>
      <p className="muted small">
        You can also paste a Wikipedia, DBpedia or Wikidata address, or an id such as Q42.
      </p>
    </Dialog>
  );
}
