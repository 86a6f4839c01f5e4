import { addScaled, dot, rowOf } from '../../src/vectors/vectors.ts';

import { FIRST_ENTITY, LONGEST_STRETCH, readStretches } from './token-stream.ts';
import type { TrainedSpace } from './train-vectors.ts';

/** Tokens on each side of a link. */
const WINDOW = 14;
/** Beside a link's own window, which counts 1. */
const STRETCH_WEIGHT = 0.6;
const PAGE_WEIGHT = 0.6;
/** An entity's vector is settled long before this many links, so the rest are passed over. */
const ENOUGH_LINKS = 400;

/**
 * An entity with a few links is better placed by the average of what surrounds them than by a few noisy
 * gradient steps. These are the sums behind those averages.
 */
export interface ContextSums {
  /** [space rows] How much each trained token counts as context. */
  weights: Float32Array;
  /** [entities] */
  links: Int32Array;
  /** [entities, dim] The words and links around an entity's links, their pages, and its own page. */
  entities: Float32Array;
  /** [space rows, dim] Only the words around a trained entity's links. */
  senses: Float32Array;
}

/** Adds one block of tokens to the sums, and gives the byte at which the next begins. */
export function sumContexts(space: TrainedSpace, sums: ContextSums, path: string, from: number): number {
  const { dim, rows, inputs } = space;
  // Running sums over the stretch, so that any window is a difference.
  const ofAll = new Float32Array((LONGEST_STRETCH + 1) * dim);
  const ofWords = new Float32Array(ofAll.length);
  const [window, whole] = [new Float32Array(dim), new Float32Array(dim)];
  let turn = 0;

  function around(
    running: Float32Array,
    first: number,
    start: number,
    end: number,
    last: number,
  ): Float32Array {
    for (let i = 0; i < dim; i++) {
      window[i] =
        running[start * dim + i] -
        running[first * dim + i] +
        running[last * dim + i] -
        running[end * dim + i];
    }
    return window;
  }

  return readStretches(path, from, (tokens, page) => {
    for (let at = 0; at < tokens.length; at++) {
      const row = rows[Math.abs(tokens[at])];
      const weight = sums.weights[row];
      const wordWeight = row < FIRST_ENTITY ? weight : 0;
      for (let i = 0, to = (at + 1) * dim; i < dim; i++, to++) {
        ofAll[to] = ofAll[to - dim] + weight * inputs[row * dim + i];
        ofWords[to] = ofWords[to - dim] + wordWeight * inputs[row * dim + i];
      }
    }
    whole.set(rowOf(ofAll, tokens.length, dim));
    if (page >= 0) addUnit(rowOf(sums.entities, page, dim), whole, Math.min(3, tokens.length / 30));
    const pageVector = rowOf(inputs, page < 0 ? 0 : rows[FIRST_ENTITY + page], dim);
    for (let at = 0; at < tokens.length; at++) {
      const entity = tokens[at] - FIRST_ENTITY;
      if (entity < 0 || turn++ % Math.ceil(sums.links[entity] / ENOUGH_LINKS) > 0) continue;
      let end = at + 1;
      while (tokens[end] < 0) end++;
      const [first, last] = [Math.max(0, at - WINDOW), Math.min(tokens.length, end + WINDOW)];
      const sum = rowOf(sums.entities, entity, dim);
      addUnit(sum, around(ofAll, first, at, end, last), 1);
      addUnit(sum, around(ofAll, 0, at, end, tokens.length), STRETCH_WEIGHT);
      addScaled(sum, pageVector, PAGE_WEIGHT);
      const row = rows[tokens[at]];
      if (row) addUnit(rowOf(sums.senses, row, dim), around(ofWords, first, at, end, last), 1);
    }
  });
}

export function addUnit(sum: Float32Array, vector: Float32Array, weight: number): void {
  const length = Math.sqrt(dot(vector, vector));
  // An empty window leaves rounding errors, not zeros.
  if (length > 0.01) addScaled(sum, vector, weight / length);
}
