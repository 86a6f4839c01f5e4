import { type ReactElement, useEffect, useState } from 'react';
import { megabytes } from '../../text/wording.ts';
import { useEngineStatus } from '../engine/status.ts';
import { usePackStorage } from './pack-storage.ts';

export function KeptCard(): ReactElement | undefined {
  const storage = usePackStorage((state) => state.storage);
  const packs = useEngineStatus((status) => status.packs);
  const [estimate, setEstimate] = useState<StorageEstimate>();
  useEffect(() => {
    if (storage) navigator.storage?.estimate().then(setEstimate);
  }, [storage]);
  if (!storage) return undefined;
  const core = Math.min(storage.core, storage.kept);
  const rows: [string, number][] = [
    ['Core: models, words and common names', core],
    ['Shards: other names and entities', storage.kept - core],
    ...packs
      .filter(({ own }) => own)
      .map(({ namespace, bytes }): [string, number] => [`Your pack “${namespace}”`, bytes]),
  ];
  return (
    <section className="card stack" aria-labelledby="storage-kept">
      <h2 id="storage-kept">What is kept</h2>
      <table className="table">
        <tbody>
          {rows.map(([name, bytes]) => (
            <tr key={name}>
              <td>{name}</td>
              <td className="number">{megabytes(bytes)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {estimate?.usage !== undefined && estimate.quota !== undefined && (
        <p className="muted small">
          With your projects and the page itself, the browser counts {megabytes(estimate.usage)} for{' '}
          {location.host}, of {megabytes(estimate.quota)} allowed.
        </p>
      )}
      {packs.map(({ namespace, credit }) => (
        <p key={namespace} className="muted small">
          {credit}
        </p>
      ))}
    </section>
  );
}
