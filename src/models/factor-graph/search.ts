import * as tf from '@tensorflow/tfjs-core';
import {
  picking,
  type Sparse,
  type SparseTensor,
  sparseProduct,
  uploadSparse,
} from '../../compute/sparse.ts';
import { bestSlot } from '../../vectors/softmax.ts';
import type { Matrix } from '../../weights/weights.ts';
import { neighboursOf, type Passage } from '../passages.ts';
import { evaluate, upload } from '../tensors.ts';
import type { SearchMove } from '../trace.ts';

/** Steps between two looks at whether the search has ended. A step after the end changes nothing. */
const STEPS_A_ROUND = 4;

/** A move must gain more than this, and each later slot pays it once more, so rounding never picks a winner. */
export const LEAST_GAIN = 1e-4;

/** Neighbours' gains are compared in steps of one over this. The earlier of two equals usually moves first. */
export const GAIN_STEPS = 64;

/** A passage's factors on the active backend. A state is [mentions, slots], with a 1 in each row. */
export type Factors = {
  /** [mentions, slots] The score of the factors of one mention. Unused slots are ruled out. */
  local: tf.Tensor;
  /** [mentions * slots, mentions * slots] The score of the factors between two candidates. */
  pairs: SparseTensor;
  /** [mentions * 2 * window, mentions] Picks each mention's neighbours. */
  neighbours: SparseTensor;
  /** [mentions, 1] In (0, 1), and different for any two neighbours, so that one of them always leads. */
  precedence: tf.Tensor;
};

export function uploadFactors(local: Matrix, pairs: Sparse, passage: Passage, window: number): Factors {
  const { documents } = passage;
  const precedence = new Float32Array(local.rows);
  for (let m = 0, place = 0; m < local.rows; m++, place++) {
    if (documents[m] !== documents[m - 1]) place = 0;
    precedence[m] = 1 - (1 + (place % (window + 1))) / (window + 2);
  }
  return {
    local: upload(local),
    pairs: uploadSparse(pairs),
    neighbours: uploadSparse(picking(neighboursOf(passage, window))),
    precedence: tf.tensor(precedence, [local.rows, 1]),
  };
}

/** Gives [mentions, slots]: the score of the factors that a mention touches, for each value it could take. */
function conditionalScores({ local, pairs }: Factors, state: tf.Tensor): tf.Tensor {
  return tf.add(local, tf.reshape(sparseProduct(pairs, tf.reshape(state, [-1, 1])), local.shape));
}

function stateOf(assigned: Int32Array | tf.Tensor, slots: number): tf.Tensor {
  return tf.cast(tf.oneHot(assigned, slots), 'float32');
}

/**
 * Every mention whose best change gains more than any in its window makes it. Gives the next state, and the
 * scores and gains of the one before.
 */
function searchStep(factors: Factors, state: tf.Tensor): tf.Tensor[] {
  const [mentions, slots] = state.shape as number[];
  const scores = conditionalScores(factors, state);
  const tolls = new Float32Array(slots).map((_, slot) => slot * LEAST_GAIN);
  const change = tf.sub(stateOf(tf.argMax(tf.sub(scores, tolls), 1), slots), state);
  const gains = tf.sum(tf.mul(scores, change), 1, true);
  const wants = tf.step(tf.sub(gains, LEAST_GAIN));
  const claims = tf.mul(wants, tf.add(tf.floor(tf.mul(gains, GAIN_STEPS)), factors.precedence));
  const rivals = tf.max(tf.reshape(sparseProduct(factors.neighbours, claims), [mentions, -1]), 1, true);
  const moves = tf.sub(wants, tf.mul(wants, tf.step(tf.sub(rivals, claims))));
  return [tf.add(state, tf.mul(change, moves)), scores, gains, moves];
}

export interface SearchResult {
  /** [mentions] The slot that each mention ends in. */
  state: Int32Array;
  /** [mentions, slots] The `conditionalScores` of that state. */
  scores: Float32Array;
}

/** Climbs from `start` until no single change raises the score. `log`, if given, is told of each move. */
export async function search(factors: Factors, start: Int32Array, log?: SearchMove[]): Promise<SearchResult> {
  const slots = factors.local.shape[1] as number;
  const steps = log ? 1 : STEPS_A_ROUND;
  for (let step = 0, state = start; ; step += steps) {
    const [next, scores, gains, moves] = await evaluate(() => {
      let result = [stateOf(state, slots)];
      for (let i = 0; i < steps; i++) result = searchStep(factors, result[0]);
      return result;
    });
    const before = state;
    state = before.map((_, m) => bestSlot(next, m * slots, slots));
    if (!moves.includes(1)) return { state, scores };
    for (let mention = 0; log && mention < state.length; mention++) {
      if (moves[mention])
        log.push({ step, mention, from: before[mention], to: state[mention], gain: gains[mention] });
    }
  }
}
