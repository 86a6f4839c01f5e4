import { readFileSync, writeFileSync } from 'node:fs';
import { bytesOf } from '../src/pack/columns.ts';
import type { Database } from './database.ts';
import type { Work } from './work.ts';

interface ArrayType<T> {
  new (buffer: ArrayBufferLike): T;
  BYTES_PER_ELEMENT: number;
}

/** An array that worker threads see too. */
export function shared<T>(Type: ArrayType<T>, length: number): T {
  return new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT));
}

export function saveArray(work: Work, name: string, array: ArrayBufferView): void {
  writeFileSync(work.path(`${name}.bin`), bytesOf(array));
}

export function loadArray<T>(work: Work, name: string, Type: ArrayType<T>): T {
  return new Type(new Uint8Array(readFileSync(work.path(`${name}.bin`))).buffer);
}

/** One whole number for each entity: an expression over the table `entities`. */
export async function entityColumn(database: Database, expression: string): Promise<Int32Array> {
  const values = shared(Int32Array, await database.number('SELECT count(*) FROM entities'));
  for await (const rows of database.rows(`SELECT entity, (${expression})::INT FROM entities`)) {
    for (const [entity, value] of rows) values[Number(entity)] = Number(value);
  }
  return values;
}
