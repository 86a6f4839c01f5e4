import { type ChangeEvent, type ReactElement, useRef } from 'react';
import { Button, type ButtonProps } from './Button.tsx';

interface FileButtonProps extends ButtonProps {
  /** Names the hidden file field. */
  field: string;
  takes?: 'file' | 'files' | 'folder';
  onFiles(files: File[]): void;
}

/** A button that opens the browser's file chooser. */
export function FileButton({ field, takes = 'file', onFiles, ...button }: FileButtonProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  function onChange({ target }: ChangeEvent<HTMLInputElement>): void {
    const files = [...(target.files ?? [])];
    // Choosing the same file again, once it is corrected, must count as a change.
    target.value = '';
    if (files.length > 0) onFiles(files);
  }
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        aria-label={field}
        multiple={takes === 'files'}
        onChange={onChange}
        {...(takes === 'folder' && { webkitdirectory: '' })}
      />
    </>
  );
}
