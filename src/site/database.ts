import { type DBSchema, type IDBPDatabase, type OpenDBCallbacks, openDB } from 'idb';

export type WithDatabase<Schema extends DBSchema> = <T>(
  use: (database: IDBPDatabase<Schema>) => Promise<T>,
) => Promise<T>;

/**
 * Browsers close connections under a page: Safari in background tabs, all of them when site data is
 * cleared. Work that fails is therefore run once more on a new connection, so it must be repeatable.
 */
export function reopeningDatabase<Schema extends DBSchema>(
  name: string,
  version: number,
  upgrade: OpenDBCallbacks<Schema>['upgrade'],
): WithDatabase<Schema> {
  let current: Promise<IDBPDatabase<Schema>> | undefined;

  function drop(connection: typeof current): void {
    if (current === connection) current = undefined;
    connection?.then((database) => database.close()).catch(() => {});
  }

  async function attempt<T>(use: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
    current ??= openDB<Schema>(name, version, { upgrade, blocking: () => drop(current) });
    const connection = current;
    try {
      return await use(await connection);
    } catch (error) {
      drop(connection);
      throw error;
    }
  }

  return (use) => attempt(use).catch(() => attempt(use));
}

export function isStorageFull(error: unknown): boolean {
  return error instanceof Error && error.name === 'QuotaExceededError';
}
