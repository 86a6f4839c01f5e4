import type { IDBPTransaction } from 'idb';
import type { Entity } from '../linker/types.ts';
import { byId, changedIds } from '../maps.ts';
import { type Change, inOrder } from './action.ts';
import { type Connection, type Head, keysOf, type Schema, STORES } from './database.ts';
import { applyEdit, type Edit } from './edit.ts';
import { type History, historyOf, NO_HISTORY, type Step, stepsOf } from './history.ts';
import { newId } from './ids.ts';
import type { Document, Project, ProjectContents, Suggestions } from './model.ts';

/** Records read at once: few enough that the page stays responsive. */
const PAGE = 100;
/** A document is written anew once it has one edit for each so many characters, so reading stays quick. */
const CHARACTERS_PER_EDIT = 40_000;

export interface Stored extends ProjectContents {
  history: History;
}

export const NOTHING_STORED: Stored = { documents: new Map(), entities: new Map(), history: NO_HISTORY };

/** A project as the database held it when this tab last looked. */
export interface Base extends Stored {
  /** By document id. */
  revisions: ReadonlyMap<string, string>;
}

export const NO_BASE: Base = { ...NOTHING_STORED, revisions: new Map() };

type Writing = IDBPTransaction<Schema, typeof STORES, 'readwrite'>;

/** Reads a project. What has not changed since `base` is taken from there, as the same objects. */
export async function readProject(connection: Connection, projectId: string, base: Base): Promise<Base> {
  const transaction = connection.transaction(['documents', 'heads', 'entities', 'history']);
  const range = keysOf(projectId);
  const heads = await transaction.objectStore('heads').getAll(range);
  const documents: Document[] = [];
  for (let at = 0; at < heads.length; at += PAGE) {
    const page = heads.slice(at, at + PAGE).map(async ({ id, revision, edits }) => {
      if (base.revisions.get(id) === revision) return base.documents.get(id);
      const stored = await transaction.objectStore('documents').get([projectId, id]);
      return stored && edits.reduce((document, edit) => applyEdit(document, edit)[0], stored);
    });
    documents.push(...(await Promise.all(page)).filter((document) => document !== undefined));
  }
  const entities = await transaction.objectStore('entities').getAll(range);
  const known = byId(stepsOf(base.history));
  const history = transaction.objectStore('history');
  const keys = await history.getAllKeys(range);
  const steps = await Promise.all(keys.map((key) => known.get(key[1]) ?? history.get(key)));
  return {
    documents: inOrder(documents),
    revisions: new Map(heads.map(({ id, revision }) => [id, revision])),
    entities: byId<Entity>(entities),
    history: historyOf(steps.filter((step) => step !== undefined)),
  };
}

export async function readSuggestions(
  connection: Connection,
  projectId: string,
): Promise<Map<string, Suggestions>> {
  const all = new Map<string, Suggestions>();
  let page = await connection.getAll('suggestions', keysOf(projectId), PAGE);
  while (page.length > 0) {
    for (const { id, suggestions } of page) all.set(id, suggestions);
    page = await connection.getAll('suggestions', keysOf(projectId, page.at(-1)?.id), PAGE);
  }
  return all;
}

/**
 * Writes the difference between `base` and `next` in one transaction, and gives the new base. Writes
 * nothing, and gives undefined, if another tab has since written one of the same documents.
 * `changes` are those that led to `next`, where they are known.
 */
export async function writeProject(
  connection: Connection,
  project: Project,
  base: Base,
  next: Stored,
  changes: readonly Change[],
): Promise<Base | undefined> {
  // By default a browser reports a commit that a power cut could still undo.
  const transaction = connection.transaction(STORES, 'readwrite', { durability: 'strict' });
  const write = async (): Promise<Base | undefined> => {
    if (await transaction.objectStore('projects').getKey(project.id)) {
      return writeDifference(transaction, project.id, base, next, changes);
    }
    // The project is new, or the browser cleared the database while the page held it.
    await transaction.objectStore('projects').put(project, project.id);
    return writeDifference(transaction, project.id, NO_BASE, next, []);
  };
  const whole = write().catch((error: unknown) => {
    // An error that `put` throws at once, unlike one that it reports later, would let the rest commit.
    if (!transaction.error) abort(transaction);
    throw transaction.error ?? error;
  });
  const [written, done] = await Promise.allSettled([whole, transaction.done]);
  if (written.status === 'rejected') throw written.reason;
  if (done.status === 'rejected') throw done.reason;
  return written.value;
}

function abort(transaction: Writing): void {
  try {
    transaction.abort();
  } catch {
    // It has ended already.
  }
}

async function writeDifference(
  transaction: Writing,
  projectId: string,
  base: Base,
  next: Stored,
  changes: readonly Change[],
): Promise<Base | undefined> {
  const ids = changedIds(base.documents, next.documents);
  const heads = await Promise.all(
    ids.map((id) =>
      base.documents.has(id) ? transaction.objectStore('heads').get([projectId, id]) : undefined,
    ),
  );
  if (ids.some((id, i) => heads[i]?.revision !== base.revisions.get(id))) return undefined;

  const revisions = new Map(base.revisions);
  const edits = editsByDocument(changes);
  for (let at = 0; at < ids.length; at += PAGE) {
    const page = ids.slice(at, at + PAGE).map(async (id, i) => {
      const document = next.documents.get(id);
      if (!document) {
        revisions.delete(id);
        return deleteDocument(transaction, projectId, id);
      }
      revisions.set(id, await writeDocument(transaction, projectId, document, heads[at + i], edits.get(id)));
    });
    await Promise.all(page);
  }
  const writeAll = async <T extends Entity | Step>(
    name: 'entities' | 'history',
    old: ReadonlyMap<string, T>,
    now: ReadonlyMap<string, T>,
  ): Promise<void> => {
    const store = transaction.objectStore(name);
    const writes = changedIds(old, now).map(async (id) => {
      const value = now.get(id);
      await (value ? store.put(value, [projectId, id]) : store.delete([projectId, id]));
    });
    await Promise.all(writes);
  };
  await writeAll('entities', base.entities, next.entities);
  await writeAll('history', byId(stepsOf(base.history)), byId(stepsOf(next.history)));
  return { documents: next.documents, entities: next.entities, history: next.history, revisions };
}

/** Gives the new revision. */
async function writeDocument(
  transaction: Writing,
  projectId: string,
  document: Document,
  head: Head | undefined,
  edits: Edit[] | null | undefined,
): Promise<string> {
  const { id } = document;
  const all = head && edits ? [...head.edits, ...edits] : [];
  const weight = all.reduce((sum, edit) => sum + 1 + (edit.put?.length ?? 0) / 10, 0);
  const appends = all.length > 0 && weight * CHARACTERS_PER_EDIT < document.text.length;
  const revision = newId();
  await Promise.all([
    appends || transaction.objectStore('documents').put(document, [projectId, id]),
    transaction.objectStore('heads').put({ id, revision, edits: appends ? all : [] }, [projectId, id]),
  ]);
  return revision;
}

async function deleteDocument(transaction: Writing, projectId: string, id: string): Promise<void> {
  const stores = ['documents', 'heads', 'suggestions'] as const;
  await Promise.all(stores.map((store) => transaction.objectStore(store).delete([projectId, id])));
}

/** Null for a document that was replaced whole. */
function editsByDocument(changes: readonly Change[]): Map<string, Edit[] | null> {
  const edits = new Map<string, Edit[] | null>();
  for (const change of changes) {
    if (change.kind === 'document') edits.set(change.id, null);
    if (change.kind !== 'edit') continue;
    if (edits.has(change.id)) edits.get(change.id)?.push(change.edit);
    else edits.set(change.id, [change.edit]);
  }
  return edits;
}
