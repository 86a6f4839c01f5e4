import type { ReactElement } from 'react';
import { Button } from '../components/Button.tsx';
import { toast, toastError } from '../components/toast.ts';
import { showView } from '../state/navigation.ts';
import { bundledProjectPath, resetBundledProject } from './bundled-project.ts';
import { KeptCard } from './KeptCard.tsx';
import { PackCard } from './PackCard.tsx';
import './storage.css';
import { WorkCard } from './WorkCard.tsx';

async function reset(path: string): Promise<void> {
  await resetBundledProject(path);
  showView('annotate');
  toast('This site’s documents are as they came. Your earlier copy is in the bin.');
}

function BundledCard({ path }: { path: string }): ReactElement {
  return (
    <section className="card stack" aria-labelledby="storage-bundled">
      <h2 id="storage-bundled">This site’s documents</h2>
      <p>
        You work on a copy of your own. Resetting brings them back as the host ships them, and moves your copy
        to the bin.
      </p>
      <div className="row">
        <span className="spacer" />
        <Button icon="undo" onClick={() => reset(path).catch(toastError)}>
          Reset the documents
        </Button>
      </div>
    </section>
  );
}

export default function StorageView(): ReactElement {
  return (
    <div className="page storage-page">
      <h1>Storage and offline use</h1>
      <WorkCard />
      {bundledProjectPath && <BundledCard path={bundledProjectPath} />}
      <PackCard />
      <KeptCard />
      <section className="card stack" aria-labelledby="storage-privacy">
        <h2 id="storage-privacy">Privacy</h2>
        <p>
          Your text never leaves this device, and the page contacts no site but this one. The host does see
          which shards you fetch. Each holds thousands of names, so that hints at the names in your text
          without giving them. Once everything is downloaded, linking fetches nothing at all.
        </p>
      </section>
    </div>
  );
}
