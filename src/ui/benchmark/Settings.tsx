import { type ReactElement, useState } from 'react';
import { SIZES } from '../../benchmark/cases.ts';
import { BACKEND_CHOICES, MODEL_NAMES, type ModelName } from '../../linker/types.ts';
import { Button } from '../components/Button.tsx';
import { Checkbox } from '../components/Checkbox.tsx';
import { type Choices, startBenchmark, stopBenchmark, useBenchmark } from './run.ts';

const USUAL: Choices = {
  sizes: SIZES.slice(0, -1),
  backends: ['webgpu', 'wasm'],
  model: 'combined',
  forward: true,
};

interface TicksProps<T> {
  legend: string;
  all: readonly T[];
  ticked: readonly T[];
  onChange(ticked: T[]): void;
}

function Ticks<T extends string | number>({ legend, all, ticked, onChange }: TicksProps<T>): ReactElement {
  const toggle = (item: T): void =>
    onChange(all.filter((other) => ticked.includes(other) !== (other === item)));
  return (
    <fieldset className="row">
      <legend>{legend}</legend>
      {all.map((item) => (
        <Checkbox key={item} checked={ticked.includes(item)} onChange={() => toggle(item)}>
          {item.toLocaleString('en')}
        </Checkbox>
      ))}
    </fieldset>
  );
}

export function Settings(): ReactElement {
  const [choices, setChoices] = useState(USUAL);
  const progress = useBenchmark((state) => state.progress);
  const change = (part: Partial<Choices>): void => setChoices({ ...choices, ...part });
  const { sizes, backends, model, forward } = choices;
  return (
    <section className="card stack" aria-label="What to time">
      <div className="benchmark-choices">
        <Ticks legend="Mentions" all={SIZES} ticked={sizes} onChange={(sizes) => change({ sizes })} />
        <Ticks
          legend="Backends"
          all={BACKEND_CHOICES}
          ticked={backends}
          onChange={(backends) => change({ backends })}
        />
        <label className="field">
          Model of the cold run
          <select value={model} onChange={({ target }) => change({ model: target.value as ModelName })}>
            {MODEL_NAMES.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
      </div>
      <Checkbox checked={forward} onChange={() => change({ forward: !forward })}>
        Compare the fused WebGPU kernels with plain TensorFlow.js ops
      </Checkbox>
      <div className="row">
        <Button
          variant={progress ? 'plain' : 'primary'}
          disabled={!progress && !forward && sizes.length * backends.length === 0}
          onClick={() => (progress ? stopBenchmark() : startBenchmark(choices))}
        >
          {progress ? 'Stop' : 'Run the benchmark'}
        </Button>
        <span className="muted" role="status">
          {progress
            ? `${progress.doing}…`
            : 'The larger cases fetch much of the pack, and keep it for offline use.'}
        </span>
      </div>
      {progress && <progress aria-label="Cases done" value={progress.done} max={progress.steps} />}
    </section>
  );
}
