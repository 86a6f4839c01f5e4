import { type ReactElement, useState } from 'react';
import type { ButtonProps } from './Button.tsx';
import { FileButton } from './FileButton.tsx';
import { toastError } from './toast.ts';

interface Props extends ButtonProps {
  label: string;
  onFiles(files: File[]): Promise<void>;
}

/** A button that asks for files, and says so while they are read. */
export function ReadFilesButton({ label, onFiles, ...button }: Props): ReactElement {
  const [reading, setReading] = useState(false);
  async function read(files: File[]): Promise<void> {
    setReading(true);
    await onFiles(files).catch(toastError);
    setReading(false);
  }
  return (
    <FileButton icon="upload" field={label} takes="files" disabled={reading} onFiles={read} {...button}>
      {reading ? 'Reading…' : label}
    </FileButton>
  );
}
