import { type ChangeEvent, type ReactElement, useRef } from 'react';
import { Button } from '../components/Button.tsx';
import { Icon } from '../components/Icon.tsx';

export function FilePicker({ onChoose }: { onChoose(files: File[]): void }): ReactElement {
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);
  const choose = ({ target }: ChangeEvent<HTMLInputElement>): void => {
    if (target.files?.length) onChoose([...target.files]);
  };
  return (
    <div className="file-picker">
      <Icon name="upload" />
      <h3>Drop files, folders or zips here</h3>
      <div className="row">
        <Button variant="primary" data-autofocus onClick={() => files.current?.click()}>
          Choose files
        </Button>
        <Button onClick={() => folder.current?.click()}>Choose a folder</Button>
      </div>
      <p className="muted small">
        Texts: plain text, Markdown, HTML, Word, CSV, TSV and JSON Lines. Annotations: NIF, AIDA-CoNLL, ZELDA,
        WNED, ELEVANT, brat, WebAnno TSV, Label Studio, Prodigy and doccano. Nothing leaves this device.
      </p>
      <input ref={files} hidden type="file" multiple aria-label="Files" onChange={choose} />
      <input
        ref={folder}
        hidden
        type="file"
        aria-label="Folder"
        onChange={choose}
        {...{ webkitdirectory: '' }}
      />
    </div>
  );
}
