import type { DBSchema, IDBPDatabase } from 'idb';
import type { Entity } from '../linker/types.ts';
import { reopeningDatabase, type WithDatabase } from '../site/database.ts';
import type { Edit } from './edit.ts';
import type { Step } from './history.ts';
import type { Document, Project, Suggestions } from './model.ts';

const SCHEMA_VERSION = 1;

/** A project's id, then the record's own. */
type Key = [string, string];

/** A long document is not written again for each edit: it is its stored copy with these edits applied. */
export interface Head {
  id: string;
  /** New with each write, so that a tab can tell when another has written. */
  revision: string;
  edits: Edit[];
}

export interface Schema extends DBSchema {
  projects: { key: string; value: Project };
  documents: { key: Key; value: Document };
  heads: { key: Key; value: Head };
  entities: { key: Key; value: Entity };
  history: { key: Key; value: Step };
  suggestions: { key: Key; value: { id: string; suggestions: Suggestions } };
}

export const PROJECT_STORES = ['documents', 'heads', 'entities', 'history', 'suggestions'] as const;
export const STORES = ['projects', ...PROJECT_STORES] as const;

export type Connection = IDBPDatabase<Schema>;
export type Database = WithDatabase<Schema>;

/** The keys of one project's records, or of those after the record `afterId`. */
export function keysOf(projectId: string, afterId?: string): IDBKeyRange {
  // An array sorts after every string.
  return IDBKeyRange.bound([projectId, afterId ?? ''], [projectId, []], afterId !== undefined);
}

export function workspaceDatabase(name: string): Database {
  return reopeningDatabase<Schema>(name, SCHEMA_VERSION, (connection) => {
    for (const store of STORES) connection.createObjectStore(store);
  });
}
