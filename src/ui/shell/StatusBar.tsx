import { lazy, type ReactElement } from 'react';
import { BACKEND_CHOICES, type BackendChoice } from '../../linker/types.ts';
import { Button } from '../components/Button.tsx';
import { Menu, MenuItem } from '../components/Menu.tsx';
import { chooseBackend } from '../engine/engine.ts';
import { useEngineStatus } from '../engine/status.ts';
import { useLinking } from '../linking/live.ts';
import { openDialog } from '../state/dialogs.ts';
import { showView } from '../state/navigation.ts';
import { useSettings } from '../state/settings.ts';
import { useWorkbench } from '../state/store.ts';
import { Boundary } from './Boundary.tsx';
import { KeysDialog } from './KeysDialog.tsx';
import { SettingsDialog } from './SettingsDialog.tsx';

const OfflineBadge = lazy(() => import('../offline/OfflineBadge.tsx'));

const SAVE_LABELS = { saved: 'Saved', saving: 'Saving…', failed: 'Not saved' } as const;
const BACKEND_LABELS: Record<BackendChoice, string> = {
  auto: 'Automatic',
  webgpu: 'WebGPU',
  wasm: 'WASM (CPU)',
};

function SaveState(): ReactElement {
  const status = useWorkbench(({ contents }) => contents.save.status);
  return (
    <span className="save-state" data-save={status}>
      {SAVE_LABELS[status]}
    </span>
  );
}

function BackendMenu(): ReactElement {
  const { phase, backend, choice } = useEngineStatus();
  const busy = useLinking((state) => state.busy);
  const running = phase === 'ready' ? backend : undefined;
  const idle = phase === 'failed' ? 'Linker stopped' : 'Starting…';
  const label = running ? (
    <span>
      <span className="wide-only">Running on </span>
      {BACKEND_LABELS[running]}
    </span>
  ) : (
    idle
  );
  return (
    <Menu label={label} title="Choose where the models run" data-backend={running} data-linking={busy}>
      {BACKEND_CHOICES.map((option) => (
        <MenuItem key={option} checked={option === choice} onClick={() => chooseBackend(option)}>
          {BACKEND_LABELS[option]}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function StatusBar(): ReactElement {
  const annotator = useSettings((settings) => settings.annotator.trim());
  const blind = useSettings((settings) => settings.blind);
  const openSettings = (): void => openDialog(<SettingsDialog />);
  return (
    <footer className="status-bar">
      <SaveState />
      <Button variant="quiet" className="wide-only" onClick={openSettings}>
        {annotator ? `Annotating as ${annotator}` : 'Add your name'}
      </Button>
      {blind && (
        <Button variant="quiet" onClick={openSettings}>
          <span className="badge warn">Blind mode</span>
        </Button>
      )}
      <span className="spacer" />
      <BackendMenu />
      <Boundary>
        <OfflineBadge onClick={() => showView('storage')} />
      </Boundary>
      <Button variant="quiet" className="wide-only" shortcut="?" onClick={() => openDialog(<KeysDialog />)}>
        Keys
      </Button>
    </footer>
  );
}
