import type { Entity } from '../linker/types.ts';
import { append } from '../maps.ts';
import { applyEdit, type Edit } from './edit.ts';
import type { Document, Mention, ProjectContents } from './model.ts';

export type Change =
  /** Adds or replaces a document; null deletes it. */
  | { kind: 'document'; id: string; document: Document | null }
  | { kind: 'edit'; id: string; edit: Edit }
  /** Adds or replaces one of the project's own entities; null deletes it. */
  | { kind: 'entity'; id: string; entity: Entity | null };

/** One step of the history, however many documents it touches. It is plain data, and is stored as it is. */
export interface Action {
  /** In the imperative, to follow "Undo": "Accept 12 suggestions". */
  label: string;
  changes: readonly Change[];
}

/** Gives the new contents, and the action that turns them back. */
export function applyAction(contents: ProjectContents, action: Action): [ProjectContents, Action] {
  const documents = new Map(contents.documents);
  const entities = new Map(contents.entities);
  const inverse: Change[] = [];
  for (const change of action.changes) {
    const { id } = change;
    if (change.kind === 'entity') {
      inverse.push({ ...change, entity: swap(entities, id, change.entity) });
    } else if (change.kind === 'document') {
      inverse.push({ ...change, document: swap(documents, id, change.document) });
    } else {
      const before = documents.get(id);
      if (!before) continue;
      const [after, edit] = applyEdit(before, change.edit);
      documents.set(id, after);
      inverse.push({ ...change, edit });
    }
  }
  const has = (kind: Change['kind']): boolean => action.changes.some((change) => change.kind === kind);
  return [
    {
      documents: has('document') ? inOrder(documents.values()) : documents,
      entities: has('entity') ? entities : contents.entities,
    },
    { label: action.label, changes: inverse.reverse() },
  ];
}

export function inOrder(documents: Iterable<Document>): Map<string, Document> {
  const sorted = [...documents].sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1));
  return new Map(sorted.map((document) => [document.id, document]));
}

export function editAction(label: string, document: Pick<Document, 'id'>, edit: Edit): Action {
  return { label, changes: [{ kind: 'edit', id: document.id, edit }] };
}

/** An edit for each document, which puts its share of the mentions. */
export function putChanges(mentions: Iterable<readonly [Document, Mention]>): Change[] {
  const puts = new Map<string, Mention[]>();
  for (const [document, mention] of mentions) append(puts, document.id, mention);
  return Array.from(puts, ([id, put]) => ({ kind: 'edit', id, edit: { put } }));
}

function swap<T>(map: Map<string, T>, id: string, value: T | null): T | null {
  const old = map.get(id) ?? null;
  if (value === null) map.delete(id);
  else map.set(id, value);
  return old;
}
