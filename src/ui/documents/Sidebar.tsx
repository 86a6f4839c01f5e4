import { type KeyboardEvent, type ReactElement, useDeferredValue, useMemo } from 'react';
import { numeral } from '../../text/wording.ts';
import type { Document } from '../../workspace/model.ts';
import { progressOf } from '../../workspace/progress.ts';
import { Button, IconButton } from '../components/Button.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { Icon } from '../components/Icon.tsx';
import { Listbox } from '../components/Listbox.tsx';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { SearchField } from '../components/SearchField.tsx';
import { closeDialog, openDialog } from '../state/dialogs.ts';
import { openDocument } from '../state/navigation.ts';
import { useWorkbench } from '../state/store.ts';
import './documents.css';
import { PasteBox } from './PasteBox.tsx';
import { ProjectProgress } from './ProjectProgress.tsx';
import { type Filter, isOnShelf, useShelf, WHOLE_SHELF } from './shelf.ts';

const FILTERS: Record<Filter, string> = {
  all: 'All documents',
  new: 'Not started',
  started: 'In progress',
  finished: 'Finished',
  unsure: 'With unsure mentions',
};

function askForText(): void {
  openDialog(
    <Dialog title="New document" onClose={closeDialog}>
      <PasteBox rows={6} />
    </Dialog>,
  );
}

function DocumentRow({ document }: { document: Document }): ReactElement {
  const { mentions, decided } = progressOf(document);
  return (
    <>
      {document.finished ? (
        <span className="ring finished" role="img" aria-label="Finished">
          <Icon name="check" />
        </span>
      ) : (
        <span className="ring" style={{ '--share': decided / (mentions || 1) } as object} />
      )}
      <span className="truncate spacer" title={document.name}>
        {document.name}
      </span>
      {mentions > 0 && <span className="tally">{`${decided}/${mentions}`}</span>}
    </>
  );
}

export function Sidebar(): ReactElement {
  const documents = useWorkbench(({ contents }) => contents.documents);
  const documentId = useWorkbench((state) => state.documentId);
  const browsing = useWorkbench((state) => state.browsing);
  const shelf = useShelf();
  const settled = useDeferredValue(shelf);
  const listed = useMemo(
    () => [...documents.values()].filter((document) => isOnShelf(document, settled)),
    [documents, settled],
  );
  function onSearchKey({ key, currentTarget }: KeyboardEvent<HTMLInputElement>): void {
    const first = key === 'Enter' && [...documents.values()].find((document) => isOnShelf(document, shelf));
    if (first) openDocument(first.id);
    if (first || key === 'Escape') currentTarget.blur();
  }
  return (
    <aside className={browsing ? 'sidebar browsing' : 'sidebar'} aria-label="Documents">
      <div className="sidebar-head">
        <Menu label={FILTERS[shelf.filter]} title="Filter by status">
          {Object.entries(FILTERS).map(([filter, label]) => (
            <MenuItem
              key={filter}
              checked={filter === shelf.filter}
              onClick={() => useShelf.setState({ filter: filter as Filter })}
            >
              {label}
            </MenuItem>
          ))}
        </Menu>
        <span className="tally spacer">{numeral(listed.length)}</span>
        <IconButton icon="plus" label="New document" onClick={askForText} />
        <IconButton
          icon="close"
          className="drawer-only"
          label="Close the list"
          onClick={() => useWorkbench.setState({ browsing: false })}
        />
      </div>
      <SearchField
        aria-label="Search documents"
        placeholder="Search names and texts"
        value={shelf.query}
        onChange={({ target }) => useShelf.setState({ query: target.value })}
        onKeyDown={onSearchKey}
      />
      {listed.length > 0 ? (
        <Listbox
          label="Documents"
          items={listed}
          rowHeight={32}
          active={listed.findIndex(({ id }) => id === documentId)}
          onActivate={(index) => openDocument(listed[index].id)}
        >
          {(document) => <DocumentRow document={document} />}
        </Listbox>
      ) : (
        <div className="empty">
          {documents.size > 0 ? 'No document matches.' : 'No documents yet.'}
          {documents.size > 0 && <Button onClick={() => useShelf.setState(WHOLE_SHELF)}>Show all</Button>}
        </div>
      )}
      {documents.size > 0 && <ProjectProgress />}
    </aside>
  );
}
