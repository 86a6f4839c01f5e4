import { type ReactElement, useCallback, useDeferredValue, useMemo, useState } from 'react';
import { fold } from '../../text/fold.ts';
import { numeral } from '../../text/wording.ts';
import { Concordance, type Entry, type Grouping } from '../../workspace/concordance.ts';
import { surfaceOf } from '../../workspace/model.ts';
import { Checkbox } from '../components/Checkbox.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { Listbox } from '../components/Listbox.tsx';
import { SearchField } from '../components/SearchField.tsx';
import { Segmented } from '../components/Segmented.tsx';
import { mapInSlices } from '../state/slices.ts';
import { selectedPlace, useWorkbench } from '../state/store.ts';
import { useComputed } from '../state/use-task.ts';
import { Contexts } from './Contexts.tsx';
import './concordance.css';

const GROUPINGS = [
  { value: 'name', label: 'By name' },
  { value: 'entity', label: 'By entity' },
] as const;

function useEntries(grouping: Grouping): Entry[] | undefined {
  const documents = useWorkbench(({ contents }) => contents.documents);
  return useComputed(
    useCallback(
      async (signal) => {
        const concordance = new Concordance(grouping);
        await mapInSlices(documents.values(), (document) => concordance.add(document), signal);
        return concordance.entries();
      },
      [documents, grouping],
    ),
  );
}

function selectedName(): string | undefined {
  const place = selectedPlace();
  return place && fold(surfaceOf(place.document, place.mention));
}

function EntryRow({ entry }: { entry: Entry }): ReactElement {
  return (
    <>
      <span className="truncate spacer">{entry.heading}</span>
      {entry.answers.size > 1 && <span className="badge warn">{entry.answers.size} links</span>}
      <span className="tally">{numeral(entry.places.length)}</span>
    </>
  );
}

export default function ConcordanceView(): ReactElement {
  const [grouping, setGrouping] = useState<Grouping>('name');
  const [query, setQuery] = useState('');
  const [conflictsOnly, setConflictsOnly] = useState(false);
  const [key, setKey] = useState(selectedName);
  const entries = useEntries(grouping);
  const sought = useDeferredValue(query.trim().toLowerCase());
  const onlyConflicts = conflictsOnly && grouping === 'name';
  const listed = useMemo(
    () =>
      entries?.filter(
        ({ heading, answers }) =>
          (!onlyConflicts || answers.size > 1) && (!sought || heading.toLowerCase().includes(sought)),
      ) ?? [],
    [entries, sought, onlyConflicts],
  );
  const active = Math.max(
    0,
    listed.findIndex((entry) => entry.key === key),
  );
  return (
    <div className="concordance">
      <div className="view-bar">
        <h1>Concordance</h1>
        <Segmented label="Grouping" value={grouping} options={GROUPINGS} onChange={setGrouping} />
        {grouping === 'name' && (
          <Checkbox checked={conflictsOnly} onChange={setConflictsOnly}>
            Conflicts only
          </Checkbox>
        )}
      </div>
      <div className="entries">
        <SearchField
          aria-label="Filter"
          placeholder="Filter"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        {listed.length > 0 && (
          <Listbox
            label={grouping === 'name' ? 'Names' : 'Entities'}
            items={listed}
            rowHeight={32}
            active={active}
            onActivate={(index) => setKey(listed[index].key)}
          >
            {(entry) => <EntryRow entry={entry} />}
          </Listbox>
        )}
      </div>
      {!entries && <progress className="waiting" aria-label="Gathering the mentions" />}
      {listed.length > 0 && <Contexts key={listed[active].key} entry={listed[active]} />}
      {entries && listed.length === 0 && (
        <EmptyState title={onlyConflicts && !sought ? 'No conflicts' : 'Nothing to list'}>
          <p>
            {entries.length > 0
              ? 'Clear the filters to see every name.'
              : 'Mark and decide some mentions, and each name’s contexts will be gathered here.'}
          </p>
        </EmptyState>
      )}
    </div>
  );
}
