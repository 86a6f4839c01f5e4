import {
  addContextFeatures,
  addWordFeatures,
  Features,
  REACH,
  ROW_BITS,
} from '../../src/mentions/features.ts';
import type { Reading } from '../../src/mentions/reading.ts';
import { MARGIN } from '../../src/mentions/scanner.ts';
import { allowedTags, ROW, restrict, type Weights } from '../../src/mentions/tagger.ts';
import { OUTSIDE, PREDECESSORS, TAGS } from '../../src/mentions/tags.ts';
import type { Random } from '../../src/random.ts';

const RATE = 0.12;
/** Keeps AdaGrad's first step on a feature from being a full one whatever the error. */
const DAMPING = 0.5;
/** Tokens this nearly right teach nothing; passing them by saves time and leaves the table sparse. */
const SETTLED = 0.01;
/** The share of tokens that learn with half of their features hidden, so that no feature is relied on alone. */
const DROPOUT = 0.5;
/** The size of one step of a shipped weight, and the least that a row must weigh to be shipped. */
const STEP = 0.05;
const FAINT = 0.08;

/** A linear-chain conditional random field, learnt by AdaGrad on each document's log-likelihood. */
export class Crf {
  /** [rows, ROW], and after each row's weights their sums of squared gradients. */
  private readonly table = new Float32Array((2 * ROW) << ROW_BITS);
  private readonly transitions = new Float32Array(TAGS * TAGS);
  private readonly transitionSquares = new Float32Array(TAGS * TAGS);
  private readonly features = new Features();

  constructor(private readonly random: Random) {}

  learn(reading: Reading, tags: Uint8Array): void {
    const scores = new Float32Array(tags.length * TAGS);
    const rows: number[] = [];
    const firstRows = [0];
    for (let at = 0; at < tags.length; at++) {
      if (at >= MARGIN && at < tags.length - MARGIN) this.scoreToken(reading, at, scores, rows);
      firstRows.push(rows.length);
      restrict(scores, at, allowedTags(reading.forms[at]));
    }
    const { tags: errors, pairs: pairErrors } = marginals(scores, this.transitions);
    for (let at = 1; at < tags.length; at++) {
      errors[at * TAGS + tags[at]] -= 1;
      pairErrors[tags[at - 1] * TAGS + tags[at]] -= 1;
      if (errors[at * TAGS + tags[at]] > -SETTLED) continue;
      for (let i = firstRows[at]; i < firstRows[at + 1]; i++) this.step(rows[i], errors, at);
    }
    pairErrors.forEach((error, pair) => {
      this.transitionSquares[pair] += error * error;
      this.transitions[pair] -= (RATE * error) / Math.sqrt(DAMPING + this.transitionSquares[pair]);
    });
  }

  weights(): Weights {
    const quantise = (weight: number): number => Math.max(-127, Math.min(127, Math.round(weight / STEP)));
    const table = new Int8Array(ROW << ROW_BITS);
    for (let row = 0; row < 1 << ROW_BITS; row++) {
      const weights = this.table.subarray(2 * row * ROW, (2 * row + 1) * ROW);
      if (weights.some((weight) => Math.abs(weight) >= FAINT)) table.set(weights.map(quantise), row * ROW);
    }
    return { table, transitions: Int8Array.from(this.transitions, quantise) };
  }

  /** Adds the token's scores to `scores`, and the rows that gave them to `rows`. */
  private scoreToken(reading: Reading, at: number, scores: Float32Array, rows: number[]): void {
    const { features, table } = this;
    features.count = 0;
    addContextFeatures(features, reading, at);
    for (let offset = -REACH; offset <= REACH; offset++) {
      addWordFeatures(features, reading.forms[at + offset], reading.casing[at + offset], offset);
    }
    const thinned = this.random() < DROPOUT;
    const hidden = thinned ? (this.random() * 2 ** 24) & (this.random() * 2 ** 24) : 0;
    for (let i = 0; i < features.count; i++) {
      if ((hidden >> (i % 24)) & 1) continue;
      const row = 2 * ROW * features.rows[i];
      rows.push(row);
      for (let tag = 0; tag < ROW; tag++) scores[at * TAGS + tag] += table[row + tag] * (thinned ? 4 / 3 : 1);
    }
  }

  private step(row: number, errors: Float64Array, at: number): void {
    const { table } = this;
    for (let tag = 0; tag < ROW; tag++) {
      const error = errors[at * TAGS + tag];
      table[row + ROW + tag] += error * error;
      table[row + tag] -= (RATE * error) / Math.sqrt(DAMPING + table[row + ROW + tag]);
    }
  }
}

/** By forward–backward: each tag's probability [tokens, TAGS], and each transition's expected count. */
export function marginals(
  scores: Float32Array,
  transitions: Float32Array,
): { tags: Float64Array; pairs: Float64Array } {
  const length = scores.length / TAGS;
  const links = transitions.map(Math.exp);
  const emitted = new Float64Array(scores.length);
  const forward = new Float64Array(scores.length);
  forward[OUTSIDE] = 1;
  for (let at = TAGS; at < scores.length; at += TAGS) {
    let total = 0;
    for (let tag = 0; tag < TAGS; tag++) {
      emitted[at + tag] = Math.exp(scores[at + tag]);
      for (const from of PREDECESSORS[tag]) {
        forward[at + tag] += forward[at - TAGS + from] * links[from * TAGS + tag] * emitted[at + tag];
      }
      total += forward[at + tag];
    }
    for (let tag = 0; tag < TAGS; tag++) {
      forward[at + tag] /= total;
      emitted[at + tag] /= total;
    }
  }
  const backward = new Float64Array(scores.length).fill(1, (length - 1) * TAGS);
  const pairs = new Float64Array(TAGS * TAGS);
  for (let at = scores.length - TAGS; at > 0; at -= TAGS) {
    for (let tag = 0; tag < TAGS; tag++) {
      for (const from of PREDECESSORS[tag]) {
        const onward = links[from * TAGS + tag] * emitted[at + tag] * backward[at + tag];
        backward[at - TAGS + from] += onward;
        pairs[from * TAGS + tag] += forward[at - TAGS + from] * onward;
      }
    }
  }
  for (let i = 0; i < forward.length; i++) forward[i] *= backward[i];
  return { tags: forward, pairs };
}
