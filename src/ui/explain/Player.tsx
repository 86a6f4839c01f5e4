import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { IconButton } from '../components/Button.tsx';
import { useKeys } from '../state/keys.ts';

const STEP_MILLISECONDS = 1300;

interface Props {
  /** From 0 to `last`. */
  step: number;
  last: number;
  onStep(step: number): void;
  /** Stands between the buttons, and shows the place. */
  children: ReactNode;
}

/** Goes through the steps of a computation, by hand or by itself. */
export function Player({ step, last, onStep, children }: Props): ReactElement {
  const [wanted, setWanted] = useState(false);
  const playing = wanted && step < last;
  const go = (to: number): void => {
    setWanted(false);
    if (to >= 0 && to <= last) onStep(to);
  };
  const toggle = (): void => {
    if (step === last) onStep(0);
    setWanted(!playing);
  };
  // A render must not restart the wait.
  useEffect(() => {
    const timer = playing ? setTimeout(() => onStep(step + 1), STEP_MILLISECONDS) : undefined;
    if (!playing) setWanted(false);
    return () => clearTimeout(timer);
  }, [playing, step]);
  useKeys([
    { keys: [','], label: 'Previous step of the model', group: 'Explaining', run: () => go(step - 1) },
    { keys: ['.'], label: 'Next step of the model', group: 'Explaining', run: () => go(step + 1) },
  ]);
  return (
    <div className="controls">
      <IconButton
        icon={playing ? 'pause' : 'play'}
        label={playing ? 'Pause' : 'Play the steps'}
        disabled={last === 0}
        onClick={toggle}
      />
      <IconButton icon="left" label="Previous step" disabled={step === 0} onClick={() => go(step - 1)} />
      {children}
      <IconButton icon="right" label="Next step" disabled={step === last} onClick={() => go(step + 1)} />
    </div>
  );
}
