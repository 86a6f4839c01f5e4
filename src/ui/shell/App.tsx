import { lazy, type ReactElement, useDeferredValue } from 'react';
import { Toasts } from '../components/Toasts.tsx';
import { openDialog, useDialog } from '../state/dialogs.ts';
import { type KeyBinding, useKeys } from '../state/keys.ts';
import { useWorkbench } from '../state/store.ts';
import { redo, undo } from '../state/undo.ts';
import { Boundary } from './Boundary.tsx';
import { Intake } from './Intake.tsx';
import { KeysDialog } from './KeysDialog.tsx';
import { SaveNotices } from './SaveNotices.tsx';
import { StatusBar } from './StatusBar.tsx';
import { TopBar } from './TopBar.tsx';
import { VIEWS } from './views.ts';
import './shell.css';

const Notices = lazy(() => import('../offline/Notices.tsx'));

const KEYS: KeyBinding[] = [
  { keys: ['z', 'Mod+z'], label: 'Undo', group: 'Anywhere', run: undo },
  { keys: ['Z', 'Mod+Z', 'Mod+y'], label: 'Redo', group: 'Anywhere', run: redo },
  { keys: ['?'], label: 'List the keys', group: 'Anywhere', run: () => openDialog(<KeysDialog />) },
];

function CurrentView(): ReactElement {
  const view = useWorkbench((state) => state.view);
  const isOpen = useWorkbench((state) => state.open !== undefined);
  // The first view is rendered in slices, so that it never holds the main thread for long.
  const isShown = useDeferredValue(isOpen) && isOpen;
  const { Component } = VIEWS[view];
  const waiting = <progress className="waiting" aria-label="Loading" />;
  return (
    <main className="view">
      <Boundary key={view} fallback={waiting}>
        {isShown ? <Component /> : waiting}
      </Boundary>
    </main>
  );
}

function CurrentDialog(): ReactElement {
  const { dialog, serial } = useDialog();
  return <Boundary key={serial}>{dialog}</Boundary>;
}

export function App(): ReactElement {
  useKeys(KEYS);
  return (
    <div className="app">
      <TopBar />
      <section aria-label="Notices">
        <SaveNotices />
        <Boundary>
          <Notices />
        </Boundary>
        <CurrentDialog />
        <Toasts />
      </section>
      <CurrentView />
      <StatusBar />
      <Intake />
    </div>
  );
}
