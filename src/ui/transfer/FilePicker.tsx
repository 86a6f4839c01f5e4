import type { ReactElement } from 'react';
import { FileButton } from '../components/FileButton.tsx';
import { Icon } from '../components/Icon.tsx';

export function FilePicker({ onChoose }: { onChoose(files: File[]): void }): ReactElement {
  return (
    <div className="file-picker">
      <Icon name="upload" />
      <h3>Drop files, folders or zips here</h3>
      <div className="row">
        <FileButton variant="primary" data-autofocus field="Files" takes="files" onFiles={onChoose}>
          Choose files
        </FileButton>
        <FileButton field="Folder" takes="folder" onFiles={onChoose}>
          Choose a folder
        </FileButton>
      </div>
      <p className="muted small">
        Texts: plain text, Markdown, HTML, Word, CSV, TSV and JSON Lines. Annotations: NIF, AIDA-CoNLL, ZELDA,
        WNED, ELEVANT, brat, WebAnno TSV, Label Studio, Prodigy and doccano. Nothing leaves this device.
      </p>
    </div>
  );
}
