import type { DocumentRecord } from '../../formats/document.ts';
import { writeDocuments } from '../../formats/write.ts';
import { download } from '../components/download.ts';
import { toastError } from '../components/toast.ts';

export function saveRecords(name: string, records: readonly DocumentRecord[]): void {
  writeDocuments(records, { format: 'jsonl' })
    .then(({ blob }) => download(`${name}.jsonl`, blob))
    .catch(toastError);
}
