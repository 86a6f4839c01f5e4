import type { Batch } from '../../candidates/batch.ts';

/** Labels that are not slots. */
export const NIL = -1;
export const NOT_OFFERED = -2;

/** A batch with its right answers. */
export interface Labelled {
  batch: Batch;
  /** [mentions] The right slot, `NIL` or `NOT_OFFERED`. */
  labels: Int32Array;
  /** [mentions] How much each counts. A decided or unlabelled mention has 0, and is only context. */
  weights: Float32Array;
}
