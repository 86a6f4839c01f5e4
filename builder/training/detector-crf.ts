import {
  addContextFeatures,
  addWordFeatures,
  CHECK_BITS,
  FEATURE_BITS,
  Features,
  REACH,
} from '../../src/mentions/features.ts';
import type { Reading } from '../../src/mentions/reading.ts';
import { allowedTags, ROW, restrict, type Weights } from '../../src/mentions/tagger.ts';
import { OUTSIDE, PREDECESSORS, TAGS } from '../../src/mentions/tags.ts';
import type { Random } from '../../src/random.ts';

const RATE = 0.12;
/** Keeps AdaGrad's first step on a feature from being a full one whatever the error. */
const DAMPING = 0.5;
/** Tokens this nearly right teach nothing; passing them by saves time and leaves the table sparse. */
const SETTLED = 0.01;
/** The share of tokens that learn with a quarter of their features hidden, so that none is relied on alone. */
const DROPOUT = 0.5;
/** The size of one step of a shipped weight. */
const STEP = 0.05;
const MOST_ROWS = 1 << 21;
/** A row's weights, then their sums of squared gradients. */
const WIDTH = 2 * ROW;

/** A linear-chain conditional random field, learnt by AdaGrad on each document's log-likelihood. */
export class Crf {
  /** [rows, WIDTH]. Row 0 stays zero, and stands for the features that have none. */
  private readonly table = new Float32Array(MOST_ROWS * WIDTH);
  /** By feature code. */
  private readonly rows = new Int32Array(1 << FEATURE_BITS);
  /** By row. */
  private readonly codes = [0];
  private growing = true;
  private readonly transitions = new Float32Array(TAGS * TAGS);
  private readonly transitionSquares = new Float32Array(TAGS * TAGS);
  private readonly features = new Features();

  constructor(private readonly random: Random) {}

  learn(reading: Reading, tags: Uint8Array): void {
    const scores = new Float32Array(tags.length * TAGS);
    const codes: number[] = [];
    const firstCodes = [0];
    for (let at = 0; at < tags.length; at++) {
      const open = reading.open[at] || tags[at] !== OUTSIDE;
      if (open) this.scoreToken(reading, at, scores, codes);
      firstCodes.push(codes.length);
      restrict(scores, at, open ? allowedTags(reading.forms[at]) : 1 << OUTSIDE);
    }
    const { tags: errors, pairs: pairErrors } = marginals(scores, this.transitions);
    for (let at = 1; at < tags.length; at++) {
      errors[at * TAGS + tags[at]] -= 1;
      pairErrors[tags[at - 1] * TAGS + tags[at]] -= 1;
      if (errors[at * TAGS + tags[at]] > -SETTLED) continue;
      for (let i = firstCodes[at]; i < firstCodes[at + 1]; i++) this.step(codes[i], errors, at);
    }
    pairErrors.forEach((error, pair) => {
      this.transitionSquares[pair] += error * error;
      this.transitions[pair] -= (RATE * error) / Math.sqrt(DAMPING + this.transitionSquares[pair]);
    });
  }

  /** Forgets all but the features whose loss would cost most, one to a slot, and takes on no more. */
  prune(count: number): void {
    const worths = Float32Array.from(this.codes, (_, row) => {
      let worth = 0;
      for (let at = row * WIDTH; at < row * WIDTH + ROW; at++)
        worth += this.table[at] ** 2 * this.table[at + ROW];
      return worth;
    });
    const taken = new Set<number>();
    for (const row of [...this.codes.keys()].slice(1).sort((a, b) => worths[b] - worths[a])) {
      const slot = this.codes[row] >> CHECK_BITS;
      if (taken.size < count && !taken.has(slot)) taken.add(slot);
      else this.rows[this.codes[row]] = 0;
    }
    this.growing = false;
  }

  /** Of a pruned model. */
  weights(): Weights {
    const quantise = (weight: number): number => Math.max(-127, Math.min(127, Math.round(weight / STEP)));
    const rows = new Map<number, number>();
    for (const code of this.codes) {
      let packed = 0;
      for (let tag = 0; tag < ROW; tag++) {
        packed |= (quantise(this.table[this.rows[code] * WIDTH + tag]) & 255) << (8 * tag);
      }
      if (packed) rows.set(code, packed);
    }
    return { rows, transitions: Int8Array.from(this.transitions, quantise) };
  }

  /** Adds the token's scores to `scores`, and the features that gave them to `codes`. */
  private scoreToken(reading: Reading, at: number, scores: Float32Array, codes: number[]): void {
    const { features, table } = this;
    features.count = 0;
    addContextFeatures(features, reading, at);
    for (let offset = -REACH; offset <= REACH; offset++) {
      addWordFeatures(features, reading.forms[at + offset], reading.casing[at + offset], offset);
    }
    const thinned = this.random() < DROPOUT;
    const hidden = thinned ? (this.random() * 2 ** 24) & (this.random() * 2 ** 24) : 0;
    const scale = thinned ? 4 / 3 : 1;
    for (let i = 0; i < features.count; i++) {
      if ((hidden >> (i % 24)) & 1) continue;
      codes.push(features.codes[i]);
      const row = this.rows[features.codes[i]] * WIDTH;
      for (let tag = 0; tag < ROW; tag++) scores[at * TAGS + tag] += table[row + tag] * scale;
    }
  }

  private step(code: number, errors: Float64Array, at: number): void {
    const { table, rows, codes } = this;
    if (!rows[code]) {
      if (!this.growing || codes.length === MOST_ROWS) return;
      rows[code] = codes.push(code) - 1;
    }
    const row = rows[code] * WIDTH;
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
