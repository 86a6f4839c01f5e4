import type { ReactElement } from 'react';
import { Checkbox } from '../components/Checkbox.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { Segmented } from '../components/Segmented.tsx';
import { closeDialog } from '../state/dialogs.ts';
import { changeSettings, useSettings } from '../state/settings.ts';

const SWITCHES = [
  ['blind', 'Blind mode', 'Hides suggestions and probabilities, and lists candidates by alphabet.'],
  ['findMentions', 'Find mentions', 'Suggests the names in new and edited text.'],
  ['commonNouns', 'Find common nouns too', 'Words such as “inflation”, as well as names.'],
  ['advance', 'Move on after a decision', 'Selects the next undecided mention.'],
  ['titles', 'Show titles in the text', 'Under each mention whose link differs from its words.'],
  ['singleKeys', 'Single-key shortcuts', 'Turn these off if you use speech input.'],
] as const;

const THEMES = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
] as const;

export function SettingsDialog(): ReactElement {
  const settings = useSettings();
  return (
    <Dialog title="Settings" onClose={closeDialog}>
      <label className="field">
        Your name
        <input
          data-autofocus
          value={settings.annotator}
          placeholder="Recorded with each of your decisions"
          onChange={({ target }) => changeSettings({ annotator: target.value })}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            closeDialog();
          }}
        />
      </label>
      {SWITCHES.map(([name, label, hint]) => (
        <Checkbox
          key={name}
          checked={settings[name]}
          onChange={(checked) => changeSettings({ [name]: checked })}
        >
          <span>
            {label}
            <span className="hint">{hint}</span>
          </span>
        </Checkbox>
      ))}
      <div className="row">
        <span className="spacer">Theme</span>
        <Segmented
          label="Theme"
          value={settings.theme}
          options={THEMES}
          onChange={(theme) => changeSettings({ theme })}
        />
      </div>
    </Dialog>
  );
}
