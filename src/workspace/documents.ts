import { counted } from '../text/wording.ts';
import type { Action } from './action.ts';
import type { Document, ProjectContents } from './model.ts';

const NAME_LENGTH = 48;

/** Adds documents after the project's last. */
export function addDocuments(contents: ProjectContents, documents: readonly Document[]): Action {
  const last = [...contents.documents.values()].at(-1)?.order ?? 0;
  return {
    label: `Add ${counted(documents.length, 'document')}`,
    changes: documents.map((document, i) => ({
      kind: 'document',
      id: document.id,
      document: { ...document, order: last + 1 + i },
    })),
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
