import { type ReactElement, type ReactNode, useId, useState } from 'react';
import { closeDialog } from '../state/dialogs.ts';
import { Button } from './Button.tsx';
import { Dialog } from './Dialog.tsx';

export interface NameDialogProps {
  title: string;
  verb: string;
  initial?: string;
  onName(name: string): void;
  /** Further fields. */
  children?: ReactNode;
}

export function NameDialog({ title, verb, initial = '', onName, children }: NameDialogProps): ReactElement {
  const [name, setName] = useState(initial);
  const form = useId();
  const submit = (
    <Button variant="primary" type="submit" form={form} disabled={!name.trim()}>
      {verb}
    </Button>
  );
  return (
    <Dialog title={title} onClose={closeDialog} footer={submit}>
      <form
        id={form}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          closeDialog();
          onName(name.trim());
        }}
      >
        <label className="field">
          Name
          <input
            data-autofocus
            value={name}
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => setName(target.value)}
          />
        </label>
        {children}
      </form>
    </Dialog>
  );
}
