import type { DocumentRecord } from '../formats/document.ts';
import { counted } from '../formats/problem.ts';
import type { Action } from './action.ts';
import type { Document, ProjectContents } from './model.ts';
import { fromRecord } from './records.ts';

const NAME_LENGTH = 48;

/** Adds documents after the project's last, under the ids that they came with. */
export function addDocuments(
  contents: ProjectContents,
  records: readonly DocumentRecord[],
  source?: string,
): Action {
  const last = [...contents.documents.values()].at(-1)?.order ?? 0;
  const documents = records.map((record, i) => fromRecord(record, last + 1 + i, source));
  return {
    label: `Add ${counted(records.length, 'document')}`,
    changes: documents.map((document) => ({ kind: 'document', id: document.id, document })),
  };
}

export function deleteDocument({ id, name }: Document): Action {
  return { label: `Delete “${name}”`, changes: [{ kind: 'document', id, document: null }] };
}

/** A name for a pasted text: its first words, with a number if the project has that name already. */
export function nameFor(text: string, contents: ProjectContents): string {
  const line = text
    .trim()
    .slice(0, 200)
    .split(/[\r\n]/)[0]
    .replace(/\s+/g, ' ');
  const characters = [...line];
  const cut = characters.slice(0, NAME_LENGTH).join('').replace(/ \S*$/, '');
  const stem = (characters.length > NAME_LENGTH ? `${cut}…` : line) || 'Untitled';
  const taken = new Set(Array.from(contents.documents.values(), ({ name }) => name));
  let name = stem;
  for (let n = 2; taken.has(name); n++) name = `${stem} (${n})`;
  return name;
}
