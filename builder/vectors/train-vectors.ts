import { statSync } from 'node:fs';
import type { Remote } from 'comlink';
import { addScaled, dot, normalise, rowOf } from '../../src/pack/vectors.ts';
import { seededRandom } from '../../src/random.ts';
import { entityColumn, loadArray, saveArray, shared } from '../arrays.ts';
import type { Database } from '../database.ts';
import type { Tasks } from '../thread-tasks.ts';
import { withThreads } from '../threads.ts';
import type { Work } from '../work.ts';
import { createSpace, type Space } from './skip-gram.ts';
import { FIRST_ENTITY } from './token-stream.ts';
import { commonestWords } from './word-list.ts';

/** Entities with this many links are trained by skip-gram, and serve as context for the rest. */
const TRAINED_LINKS = 8;
const FIRST_RATE = 0.04;
const LAST_RATE = 0.002;

export async function tokenise(work: Work, database: Database): Promise<void> {
  const { keys } = await commonestWords(database);
  const { threads: count } = work.settings;
  for (let i = 0; i < count; i++) {
    await database.save(
      `SELECT page, entity FROM links WHERE thread = ${i} ORDER BY serial`,
      `targets-${i}.tsv`,
    );
  }
  await withThreads(count, (threads) =>
    Promise.all(
      threads.map((thread, i) => {
        const [corpus, links] = [work.path(`corpus-${i}.tsv`), work.path(`targets-${i}.tsv`)];
        return thread.writeTokens({ corpus, links, tokens: tokenFile(work, i) }, keys);
      }),
    ),
  );
}

function tokenFile(work: Work, thread: number): string {
  return work.path(`tokens-${thread}.bin`);
}

/** Runs a task on every block of tokens, each thread on its own file. `done` is the share of all the passes. */
export async function overTokens(
  work: Work,
  label: string,
  passes: number,
  task: (thread: Remote<Tasks>, path: string, from: number, done: number) => Promise<number>,
): Promise<void> {
  const paths = Array.from({ length: work.settings.threads }, (_, i) => tokenFile(work, i));
  const total = passes * paths.reduce((sum, path) => sum + statSync(path).size, 0);
  const progress = work.reporter.progress(label, total);
  let done = 0;
  const run = async (thread: Remote<Tasks>, i: number): Promise<void> => {
    for (let pass = 0; pass < passes; pass++) {
      for (let from = 0; from < statSync(paths[i]).size; ) {
        const next = await task(thread, paths[i], from, done / total);
        done += next - from;
        from = next;
        progress.update(done);
      }
    }
  };
  await withThreads(paths.length, (threads) => Promise.all(threads.map(run))).finally(() => progress.stop());
}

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

/** Gives the vectors unit length and no common direction, which would raise every cosine. Zeros stay. */
export function centre(table: Float32Array, dim: number): void {
  const mean = new Float32Array(dim);
  const used: number[] = [];
  for (let row = 0; row < table.length / dim; row++) {
    const vector = rowOf(table, row, dim);
    if (dot(vector, vector) === 0) continue;
    addScaled(mean, normalise(vector), 1);
    used.push(row);
  }
  for (const row of used) {
    const vector = rowOf(table, row, dim);
    addScaled(vector, mean, -1 / (used.length + 1));
    normalise(vector);
  }
}
