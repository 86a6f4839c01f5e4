import { type ReactElement, useState } from 'react';
import type { Document } from '../../workspace/model.ts';
import { Button, IconButton } from '../components/Button.tsx';
import { openDocument, showView } from '../state/navigation.ts';
import { useWorkbench } from '../state/store.ts';

/** Says when work is not being stored, and when another tab's edit could not be merged with this one's. */
export function SaveNotices(): ReactElement {
  const failure = useWorkbench(({ contents: { save } }) => (save.status === 'failed' ? save : undefined));
  const copy = useWorkbench(({ contents }) => contents.conflicts.at(0));
  const [seen, setSeen] = useState<Document>();
  return (
    <>
      {failure && (
        <div className="notice bad site-notice" role="alert">
          <p>
            Your latest edits are not saved.{' '}
            {failure.full ? 'The browser’s storage is full.' : failure.message} Keep this tab open while
            saving is tried again, or make a backup.
          </p>
          <Button onClick={() => showView('storage')}>Open storage</Button>
        </div>
      )}
      {copy && copy !== seen && (
        <div className="notice warn site-notice" role="alert">
          <p>
            Another tab changed the same document at the same moment. This tab’s version is kept as “
            {copy.name}”.
          </p>
          <Button onClick={() => openDocument(copy.id)}>Open it</Button>
          <IconButton icon="close" label="Dismiss" onClick={() => setSeen(copy)} />
        </div>
      )}
    </>
  );
}
