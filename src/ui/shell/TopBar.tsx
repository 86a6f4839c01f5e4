import type { ReactElement } from 'react';
import { Button, IconButton } from '../components/Button.tsx';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { openDialog } from '../state/dialogs.ts';
import { showView } from '../state/navigation.ts';
import { useWorkbench, type View } from '../state/store.ts';
import { redo, undo } from '../state/undo.ts';
import { KeysDialog } from './KeysDialog.tsx';
import { ProjectMenu } from './ProjectMenu.tsx';
import { SettingsDialog } from './SettingsDialog.tsx';
import { openExport, openImport } from './transfer.tsx';
import { VIEWS } from './views.ts';

const views = Object.entries(VIEWS).map(([view, rest]) => ({ view: view as View, ...rest }));

function Tabs(): ReactElement {
  const current = useWorkbench((state) => state.view);
  return (
    <nav className="tabs" aria-label="Views">
      {views
        .filter(({ tab }) => tab)
        .map(({ view, label }) => (
          <Button
            key={view}
            variant="quiet"
            aria-current={view === current && 'page'}
            onClick={() => showView(view)}
          >
            {label}
          </Button>
        ))}
    </nav>
  );
}

function HistoryButton({ stack }: { stack: 'undo' | 'redo' }): ReactElement {
  const step = useWorkbench(({ contents }) => contents.history[stack].at(-1)?.action.label);
  const [label, run] = stack === 'undo' ? ['Undo', undo] : ['Redo', redo];
  return (
    <IconButton
      icon={stack}
      label={label}
      title={step ? `${label}: ${step}` : label}
      disabled={!step}
      onClick={run}
    />
  );
}

export function TopBar(): ReactElement {
  return (
    <header className="top-bar">
      <div className="top-start">
        <span className="brand">
          <img src="icon.svg" alt="" width="20" height="20" />
          <span>Referent</span>
        </span>
        <ProjectMenu />
      </div>
      <Tabs />
      <div className="top-end">
        <HistoryButton stack="undo" />
        <HistoryButton stack="redo" />
        <Button variant="quiet" className="wide-only" icon="upload" onClick={() => openImport()}>
          Import
        </Button>
        <Button variant="quiet" className="wide-only" icon="download" onClick={openExport}>
          Export
        </Button>
        <Menu icon="settings" aria-label="Settings and more" title="Settings and more">
          <MenuItem className="narrow-only" onClick={() => openImport()}>
            Import…
          </MenuItem>
          <MenuItem className="narrow-only" onClick={openExport}>
            Export…
          </MenuItem>
          <MenuItem onClick={() => openDialog(<SettingsDialog />)}>Settings…</MenuItem>
          <MenuItem shortcut="?" onClick={() => openDialog(<KeysDialog />)}>
            Keys…
          </MenuItem>
          <hr />
          {views
            .filter(({ tab }) => !tab)
            .map(({ view, label }) => (
              <MenuItem key={view} onClick={() => showView(view)}>
                {label}
              </MenuItem>
            ))}
        </Menu>
      </div>
    </header>
  );
}
