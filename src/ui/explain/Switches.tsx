import type { ReactElement } from 'react';
import { Checkbox } from '../components/Checkbox.tsx';
import { ModelName } from './ModelName.tsx';
import type { Run } from './run.ts';
import { changeSwitches, MOST_SLOTS, MOST_WINDOW, useExplain, type WhatIf } from './settings.ts';
import { templateOf } from './vocabulary.ts';

/** Where each switch differs from a model that was trained that way. */
function caveatsOf({ window, slots, graph, attention, templatesOff }: WhatIf['switches']): string[] {
  const caveats = [
    window && 'The weights were learnt for another window, and NCEL’s encoder still reads that many names.',
    slots && 'Probabilities are calibrated for the usual number of candidates.',
    graph === false &&
      'This is not the paper’s NCEL-local, which is trained without neighbours. These weights still expect support, and the encoder still reads the neighbours’ names.',
    attention === false &&
      'All words now weigh alike. NCEL-noatt learns to make up for that; these weights have not.',
    templatesOff &&
      'The other templates keep their weights. Retrained, as in the paper’s Table 1, they would take over some of the work.',
  ];
  return caveats.filter((caveat) => typeof caveat === 'string');
}

export function Switches({ trained }: { trained: Run }): ReactElement {
  const switches = useExplain((settings) => settings.switches);
  const { window, slots = trained.slots, templatesOff = [] } = switches;
  const { ncel, factorGraph } = trained.windows;
  const changeWindow = (side: number): void =>
    changeSwitches({ window: side === ncel && side === factorGraph ? undefined : side });
  const toggle = (name: string, on: boolean): void => {
    const off = on ? templatesOff.filter((other) => other !== name) : [...templatesOff, name];
    changeSwitches({ templatesOff: off.length > 0 ? off : undefined });
  };
  return (
    <div className="switches">
      <label className="slider">
        Window
        <input
          type="range"
          min={1}
          max={MOST_WINDOW}
          value={window ?? ncel}
          onChange={({ target }) => changeWindow(target.valueAsNumber)}
        />
        <span aria-hidden="true" title="Mentions on each side, for NCEL and for the factor graph">
          ±{window ?? (ncel === factorGraph ? ncel : `${ncel}, ±${factorGraph}`)}
        </span>
      </label>
      <label className="slider">
        Candidates
        <input
          type="range"
          min={1}
          max={MOST_SLOTS}
          value={slots}
          onChange={({ target: { valueAsNumber } }) =>
            changeSwitches({ slots: valueAsNumber === trained.slots ? undefined : valueAsNumber })
          }
        />
        <span aria-hidden="true">≤ {slots}</span>
      </label>
      <fieldset>
        <legend>
          <ModelName model="ncel" />
        </legend>
        {(['graph', 'attention'] as const).map((name) => (
          <Checkbox
            key={name}
            checked={switches[name] !== false}
            onChange={(checked) => changeSwitches({ [name]: checked ? undefined : false })}
          >
            {name === 'graph' ? 'Graph' : 'Attention'}
          </Checkbox>
        ))}
      </fieldset>
      <fieldset>
        <legend>
          <ModelName model="factor-graph" />
        </legend>
        {Array.from(new Set(trained.templates.map(({ name }) => name)), (name) => (
          <Checkbox
            key={name}
            title={templateOf(name).meaning}
            checked={!templatesOff.includes(name)}
            onChange={(checked) => toggle(name, checked)}
          >
            {templateOf(name).label}
          </Checkbox>
        ))}
      </fieldset>
      <p className="explain-caption" role="status">
        The weights stay as they were trained, whatever is switched off.{' '}
        {caveatsOf(switches).map((caveat) => `${caveat} `)}
      </p>
    </div>
  );
}
