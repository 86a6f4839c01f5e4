import { lazy } from 'react';
import { closeDialog, openDialog } from '../state/dialogs.ts';

const ImportDialog = lazy(() => import('../transfer/ImportDialog.tsx'));
const ExportDialog = lazy(() => import('../transfer/ExportDialog.tsx'));

export function openImport(from: { files?: File[]; dropped?: FileSystemEntry[] } = {}): void {
  openDialog(<ImportDialog {...from} onClose={closeDialog} />);
}

export function openExport(): void {
  openDialog(<ExportDialog onClose={closeDialog} />);
}
