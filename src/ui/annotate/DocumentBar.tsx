import type { ReactElement } from 'react';
import { outOf } from '../../text/wording.ts';
import type { Document } from '../../workspace/model.ts';
import { progressOf } from '../../workspace/progress.ts';
import { Button, IconButton } from '../components/Button.tsx';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { toastError } from '../components/toast.ts';
import { turnDocument } from '../documents/shelf.ts';
import { findMentions } from '../linking/find.ts';
import { useSettings } from '../state/settings.ts';
import { useDocument, useWorkbench } from '../state/store.ts';
import { askToAcceptAbove, askToRename, remove, setEditing, toggleExplaining } from './document-commands.tsx';
import { toggleFinished } from './FinishDialog.tsx';

function findAgain(document: Document): void {
  const { open } = useWorkbench.getState();
  if (open) findMentions(open, [{ document }]).catch(toastError);
}

function copyLink(): void {
  import('../examples/shared-link.ts').then(({ copySharedLink }) => copySharedLink()).catch(toastError);
}

function DocumentMenu({ document }: { document: Document }): ReactElement {
  return (
    <Menu icon="more" aria-label="Document actions" title="Document actions">
      <MenuItem icon="check" shortcut="b" onClick={askToAcceptAbove}>
        Accept all above…
      </MenuItem>
      <MenuItem icon="edit" shortcut="e" onClick={() => setEditing(true)}>
        Edit the text
      </MenuItem>
      <MenuItem icon="search" onClick={() => findAgain(document)}>
        Find mentions
      </MenuItem>
      <MenuItem icon="link" onClick={copyLink}>
        Copy a link to this text
      </MenuItem>
      <hr />
      <MenuItem icon="down" shortcut="n" onClick={() => turnDocument(1)}>
        Next document
      </MenuItem>
      <MenuItem icon="up" shortcut="p" onClick={() => turnDocument(-1)}>
        Previous document
      </MenuItem>
      <hr />
      <MenuItem icon="edit" onClick={() => askToRename(document)}>
        Rename…
      </MenuItem>
      <MenuItem icon="trash" onClick={() => remove(document)}>
        Delete
      </MenuItem>
    </Menu>
  );
}

export function DocumentBar(): ReactElement | null {
  const document = useDocument();
  const explaining = useSettings((settings) => settings.explaining);
  const blind = useSettings((settings) => settings.blind);
  if (!document) return null;
  const { decided, mentions } = progressOf(document);
  return (
    <div className="document-bar">
      <IconButton
        icon="sidebar"
        className="drawer-only"
        label="List the documents"
        onClick={() => useWorkbench.setState({ browsing: true })}
      />
      <h1 className="truncate">{document.name}</h1>
      <span className="tally spacer">
        <span className="wide-only">{mentions > 0 && `${outOf(decided, mentions)} decided`}</span>
      </span>
      {!blind && (
        <Button
          variant="quiet"
          icon="graph"
          aria-label="Explain"
          aria-pressed={explaining}
          title="See why (g)"
          onClick={toggleExplaining}
        >
          <span className="wide-only">Explain</span>
        </Button>
      )}
      <Button
        variant="quiet"
        icon="check"
        className={document.finished ? 'is-finished' : ''}
        title={document.finished ? 'Reopen (f)' : 'Mark as finished (f)'}
        onClick={toggleFinished}
      >
        {document.finished ? 'Finished' : 'Finish'}
      </Button>
      <DocumentMenu document={document} />
    </div>
  );
}
