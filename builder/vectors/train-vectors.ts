import { seededRandom } from '../../src/random.ts';
import { rowOf } from '../../src/vectors/vectors.ts';
import { entityColumn, loadArray, saveArray, shared } from '../arrays.ts';
import type { Database } from '../database.ts';
import type { Work } from '../work.ts';
import { centre } from './centre.ts';
import { createSpace, type Space } from './skip-gram.ts';
import { overTokens } from './token-files.ts';
import { FIRST_ENTITY } from './token-stream.ts';
import { commonestWords } from './word-list.ts';

/** Entities with this many links are trained by skip-gram, and serve as context for the rest. */
const TRAINED_LINKS = 8;
const FIRST_RATE = 0.04;
const LAST_RATE = 0.002;

export async function trainVectors(work: Work, database: Database): Promise<void> {
  const { dim, epochs, seed } = work.settings;
  const links = await entityColumn(database, `CASE WHEN links >= ${TRAINED_LINKS} THEN links ELSE 0 END`);
  const counts = new Int32Array(FIRST_ENTITY + links.length);
  counts.set((await commonestWords(database)).lines);
  counts.set(links, FIRST_ENTITY);
  const space = createSpace(counts, dim, seededRandom(seed));
  let block = 0;
  await overTokens(work, 'Training vectors', epochs, (thread, path, from, done) =>
    thread.trainBlock(space, path, from, FIRST_RATE + (LAST_RATE - FIRST_RATE) * done, seed + ++block),
  );
  for (const [row, chance] of space.kept.entries()) if (chance === 0) rowOf(space.inputs, row, dim).fill(0);
  centre(space.inputs.subarray(0, FIRST_ENTITY * dim), dim);
  centre(space.inputs.subarray(FIRST_ENTITY * dim), dim);
  saveArray(work, 'space-rows', space.rows);
  saveArray(work, 'space', space.inputs);
}

export type TrainedSpace = Pick<Space, 'dim' | 'rows' | 'inputs'>;

export function loadSpace(work: Work): TrainedSpace {
  const [rows, inputs] = [loadArray(work, 'space-rows', Int32Array), loadArray(work, 'space', Float32Array)];
  const space = {
    dim: work.settings.dim,
    rows: shared(Int32Array, rows.length),
    inputs: shared(Float32Array, inputs.length),
  };
  space.rows.set(rows);
  space.inputs.set(inputs);
  return space;
}
