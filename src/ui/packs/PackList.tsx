import { zipSync } from 'fflate';
import { type ReactElement, useState } from 'react';
import type { PackInfo } from '../../../worker/status.ts';
import { WIKIPEDIA } from '../../linker/types.ts';
import { counted, megabytes } from '../../text/wording.ts';
import { Button, IconButton } from '../components/Button.tsx';
import { Checkbox } from '../components/Checkbox.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { download } from '../components/download.ts';
import { toastError } from '../components/toast.ts';
import { engine, switchPack } from '../engine/engine.ts';
import { useEngineStatus } from '../engine/status.ts';
import { dismiss } from './adding.ts';

async function save(namespace: string): Promise<void> {
  // A pack's files are compressed already.
  const zip = zipSync({ [namespace]: Object.fromEntries(await engine.packFiles(namespace)) }, { level: 0 });
  download(`${namespace}.zip`, new Blob([zip as Uint8Array<ArrayBuffer>], { type: 'application/zip' }));
}

export function PackList(): ReactElement {
  const packs = useEngineStatus((status) => status.packs);
  return (
    <section className="card stack" aria-labelledby="packs-in-use">
      <h2 id="packs-in-use">Link against</h2>
      {packs.length === 0 && <progress aria-label="Loading the knowledge bases" />}
      <ul className="packs-list">
        {packs.map((pack, at) => (
          <PackRow
            key={`${pack.own} ${pack.namespace}`}
            pack={pack}
            isLastOn={pack.on && packs.filter(({ on }) => on).length === 1}
            isReplaced={packs.slice(at + 1).some(({ namespace }) => namespace === pack.namespace)}
          />
        ))}
      </ul>
    </section>
  );
}

function PackRow(props: { pack: PackInfo; isLastOn: boolean; isReplaced: boolean }): ReactElement {
  const { pack, isLastOn, isReplaced } = props;
  const [removing, setRemoving] = useState(false);
  const name = pack.namespace === WIKIPEDIA ? 'Wikipedia' : pack.namespace;
  return (
    <li>
      <div>
        <Checkbox
          title={isLastOn ? 'One knowledge base is always on.' : undefined}
          checked={pack.on && !isReplaced}
          disabled={isLastOn || isReplaced}
          onChange={(checked) => switchPack(pack.namespace, checked)}
        >
          <strong>{name}</strong>
          {pack.own && <span className="badge">Yours</span>}
          {isReplaced && <span className="badge">Replaced by yours</span>}
        </Checkbox>
        <p className="muted small">
          {counted(pack.entities, 'entity', 'entities')} · {megabytes(pack.bytes)} · {pack.credit}
        </p>
      </div>
      {pack.own && (
        <>
          <IconButton
            icon="download"
            label={`Download ${name}`}
            onClick={() => save(pack.namespace).catch(toastError)}
          />
          <IconButton icon="trash" label={`Remove ${name}`} onClick={() => setRemoving(true)} />
        </>
      )}
      {removing && <Remove namespace={pack.namespace} onClose={() => setRemoving(false)} />}
    </li>
  );
}

function Remove({ namespace, onClose }: { namespace: string; onClose(): void }): ReactElement {
  const remove = (): void => {
    onClose();
    engine.removePack(namespace).then(dismiss, toastError);
  };
  return (
    <Dialog
      title={`Remove “${namespace}”?`}
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="danger" onClick={remove}>
            Remove
          </Button>
        </>
      }
    >
      <p>Decisions that name its entities stay. To link against it again, add its file again.</p>
    </Dialog>
  );
}
