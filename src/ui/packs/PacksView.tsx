import { type DragEvent, type FormEvent, type ReactElement, useState } from 'react';
import { Button } from '../components/Button.tsx';
import { FileButton } from '../components/FileButton.tsx';
import { fromEntries } from '../transfer/chosen-files.ts';
import { AddingStatus } from './AddingStatus.tsx';
import { addFiles, addUrl, useAdding } from './adding.ts';
import { PackList } from './PackList.tsx';
import './packs.css';

const SAMPLE = `id,name,aliases,description,popularity,related
p1,Project Heron,Heron|PH-2,Solar pump for farms,40,s1
s1,Tarn Works,the Works,Factory that casts pumps,12,`;

async function droppedFiles({ files, items }: DataTransfer): Promise<File[]> {
  const entries = Array.from(items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...files];
  return (await fromEntries(entries)).map(({ file }) => file);
}

function openAddress(event: FormEvent<HTMLFormElement>): void {
  event.preventDefault();
  addUrl(String(new FormData(event.currentTarget).get('url')).trim());
}

export default function PacksView(): ReactElement {
  const [hovering, setHovering] = useState(false);
  const busy = useAdding(({ step }) => step === 'working');
  const hover = (event: DragEvent): void => {
    event.preventDefault();
    setHovering(true);
  };
  const drop = (event: DragEvent): void => {
    event.preventDefault();
    setHovering(false);
    if (event.dataTransfer.files.length > 0) addFiles(droppedFiles(event.dataTransfer));
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the buttons inside do all that a drop does
    <div className="page packs-page" onDragOver={hover} onDragLeave={() => setHovering(false)} onDrop={drop}>
      <h1>Knowledge bases</h1>
      <PackList />
      <AddingStatus />
      <EntityFile busy={busy} hovering={hovering} />
      <BuiltPack busy={busy} />
    </div>
  );
}

function EntityFile({ busy, hovering }: { busy: boolean; hovering: boolean }): ReactElement {
  return (
    <section className="card stack" aria-labelledby="packs-own">
      <h2 id="packs-own">Add your own entities</h2>
      <div className="packs-drop" data-hovering={hovering}>
        <p>Drop a CSV, TSV or JSON Lines file here. It stays on this device, and needs no training.</p>
        <FileButton variant="primary" icon="upload" field="Entity file" disabled={busy} onFiles={addFiles}>
          Choose a file
        </FileButton>
      </div>
      <p className="muted">
        Each row needs an <code>id</code> and a <code>name</code>. Descriptions and related ids help the
        models tell namesakes apart.
      </p>
      <pre className="packs-sample">{SAMPLE}</pre>
    </section>
  );
}

function BuiltPack({ busy }: { busy: boolean }): ReactElement {
  return (
    <section className="card stack" aria-labelledby="packs-built">
      <h2 id="packs-built">Open a pack</h2>
      <p className="muted">
        A pack is the folder that <code>referent build</code> writes. Open one from this device, or from an
        address on this site. A zip of one can be dropped above.
      </p>
      <form className="row packs-open" onSubmit={openAddress}>
        <FileButton field="Pack folder" takes="folder" disabled={busy} onFiles={addFiles}>
          Choose a folder
        </FileButton>
        <input name="url" required aria-label="Address of a pack" placeholder="packs/products/" />
        <Button type="submit" disabled={busy}>
          Open the address
        </Button>
      </form>
    </section>
  );
}
