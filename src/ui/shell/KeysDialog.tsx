import type { ReactElement } from 'react';
import { Dialog } from '../components/Dialog.tsx';
import { closeDialog } from '../state/dialogs.ts';
import { activeBindings } from '../state/keys.ts';
import { STATE_LABELS } from '../state/mention-state.ts';

const MODIFIER = /Mac|iPhone|iPad/.test(navigator.userAgent) ? '⌘' : 'Ctrl';

const SIGNS: Record<string, string> = { ArrowLeft: '←', ArrowRight: '→', Escape: 'Esc' };

function spell(key: string): string {
  return SIGNS[key] ?? key.replace(/(^|\+)([A-Z])$/, '$1Shift+$2').replace('Mod+', `${MODIFIER}+`);
}

function Keys({ keys }: { keys: readonly string[] }): ReactElement {
  const shown = keys.length > 3 ? [`${keys[0]} – ${keys.at(-1)}`] : keys.slice(0, 2).map(spell);
  return (
    <dd>
      {shown.map((key) => (
        <kbd key={key}>{key}</kbd>
      ))}
    </dd>
  );
}

/** Lists the bindings that are at work in the present view, and what a mention's look means. */
export function KeysDialog(): ReactElement {
  const bindings = activeBindings();
  return (
    <Dialog title="Keys" wide onClose={closeDialog}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: with the focus here, the arrow keys scroll the list. */}
      <div className="key-groups" tabIndex={0} data-autofocus>
        {[...new Set(bindings.map(({ group }) => group))].map((group) => (
          <section key={group}>
            <h3>{group}</h3>
            <dl>
              {bindings
                .filter((binding) => binding.group === group)
                .map(({ label, keys }) => (
                  <div key={label}>
                    <dt>{label}</dt>
                    <Keys keys={keys} />
                  </div>
                ))}
            </dl>
          </section>
        ))}
      </div>
      <p className="key-legend">
        {Object.entries(STATE_LABELS)
          .filter(([state]) => state !== 'rejected')
          .map(([state, label]) => (
            <span key={state} className="mention" data-state={state}>
              {label}
            </span>
          ))}
      </p>
    </Dialog>
  );
}
