import { type ReactElement, useRef, useState } from 'react';
import { describeProblem, type Problem } from '../../formats/problem.ts';
import { Button, type ButtonProps } from '../components/Button.tsx';
import { toastError } from '../components/toast.ts';

const PROBLEMS_SHOWN = 5;

interface Props extends ButtonProps {
  label: string;
  onFiles(files: File[]): Promise<void>;
}

/** A button that asks for files, and says so while they are read. */
export function FilePicker({ label, onFiles, ...button }: Props): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [reading, setReading] = useState(false);
  async function read(field: HTMLInputElement): Promise<void> {
    const files = [...(field.files ?? [])];
    // So that choosing the same file again counts as a change.
    field.value = '';
    if (files.length === 0) return;
    setReading(true);
    await onFiles(files).catch(toastError);
    setReading(false);
  }
  return (
    <>
      <Button icon="upload" disabled={reading} onClick={() => input.current?.click()} {...button}>
        {reading ? 'Reading…' : label}
      </Button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        aria-label={label}
        onChange={({ target }) => read(target)}
      />
    </>
  );
}

export function Problems({ problems }: { problems: readonly Problem[] }): ReactElement | false {
  const lines = [...new Set(problems.map(describeProblem))];
  const tone = problems.some(({ severity }) => severity === 'error') ? 'bad' : 'warn';
  return (
    lines.length > 0 && (
      <div className={`notice small ${tone}`} role="alert">
        {lines.slice(0, PROBLEMS_SHOWN).map((line) => (
          <p key={line}>{line}</p>
        ))}
        {lines.length > PROBLEMS_SHOWN && <p>And {lines.length - PROBLEMS_SHOWN} more.</p>}
      </div>
    )
  );
}
