import { type ReactElement, useEffect, useState } from 'react';
import { Icon } from '../components/Icon.tsx';
import { linkText } from '../documents/PasteBox.tsx';
import { isTaken } from '../state/keys.ts';
import { useWorkbench } from '../state/store.ts';
import { openImport } from './transfer.tsx';

function onPaste(event: ClipboardEvent): void {
  const { editing, view } = useWorkbench.getState();
  if (editing || view !== 'annotate' || isTaken(event) || !event.clipboardData) return;
  const text = event.clipboardData.getData('text/plain');
  const files = [...event.clipboardData.files];
  if (text.trim()) linkText(text);
  else if (files.length > 0) openImport({ files });
}

function holdsFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes('Files') ?? false;
}

function onDrop(event: DragEvent): void {
  // A view with a drop area of its own has taken it.
  if (event.defaultPrevented || !event.dataTransfer || !holdsFiles(event)) return;
  event.preventDefault();
  const dropped = Array.from(event.dataTransfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  openImport({ files: [...event.dataTransfer.files], dropped: dropped.length > 0 ? dropped : undefined });
}

/** Takes text that is pasted, and files that are dropped, anywhere on the page. */
export function Intake(): ReactElement | null {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const onDragOver = (event: DragEvent): void => {
      if (!holdsFiles(event)) return;
      setDragging(!event.defaultPrevented);
      event.preventDefault();
    };
    addEventListener('paste', onPaste, { signal });
    addEventListener('drop', onDrop, { signal });
    addEventListener('dragover', onDragOver, { signal });
    addEventListener('drop', () => setDragging(false), { signal, capture: true });
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget || setDragging(false), { signal });
    return () => controller.abort();
  }, []);
  if (!dragging) return null;
  return (
    <div className="drop-veil">
      <Icon name="upload" />
      Drop files or folders to import them
    </div>
  );
}
