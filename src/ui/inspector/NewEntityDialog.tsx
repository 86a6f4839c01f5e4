import { type ReactElement, useState } from 'react';
import { type Entity, OWN } from '../../linker/types.ts';
import { newId } from '../../workspace/ids.ts';
import { NameDialog } from '../components/NameDialog.tsx';

export function NewEntityDialog({
  name,
  onCreate,
}: {
  name: string;
  onCreate(entity: Entity): void;
}): ReactElement {
  const [label, setLabel] = useState('');
  const onName = (title: string): void =>
    onCreate({ namespace: OWN, id: newId(), title, label: label.trim() });
  return (
    <NameDialog title="New entity" verb="Create and link" initial={name} onName={onName}>
      <label className="field">
        Description
        <input
          value={label}
          placeholder="A few words to tell it from its namesakes"
          onChange={({ target }) => setLabel(target.value)}
        />
      </label>
    </NameDialog>
  );
}
