import { type Random, seededRandom } from '../../src/random.ts';
import { shared } from '../arrays.ts';
import { FIRST_ENTITY, LONGEST_STRETCH, readStretches } from './token-stream.ts';

/** A token predicts others up to this far away, after the frequent ones are thinned out. */
const WINDOW = 8;
const WORD_CONTEXTS = 3;
const LINK_CONTEXTS = 8;
/** The contexts of one token share their negative samples, each of which weighs this much. */
const NEGATIVE_WEIGHT = 2.5;
/** Tokens with more than this share of the corpus are thinned out. */
const WORD_THRESHOLD = 1e-5;
const LINK_THRESHOLD = 4e-6;
/** No token is thinned out below this many uses, which matters in a small corpus. */
const LEAST_USES = 100;
const NOISE = 1 << 22;

/** One space for words and well-linked entities, shared by the threads that train it. */
export interface Space {
  dim: number;
  /** The row of each token, or 0 for an entity with too few links to be trained. */
  rows: Int32Array;
  /** [rows, dim] */
  inputs: Float32Array;
  outputs: Float32Array;
  /** [rows] The chance that a use is trained on. */
  kept: Float32Array;
  /** Rows, each as often as it should be a negative sample. */
  noise: Int32Array;
}

/** @param counts The uses of each token, and 0 for those to leave out. */
export function createSpace(counts: Int32Array, dim: number, random: Random): Space {
  const rows = shared(Int32Array, counts.length);
  const uses = [0];
  for (const [token, count] of counts.entries()) {
    if (token > 0 && (token < FIRST_ENTITY || count > 0)) rows[token] = uses.push(count) - 1;
  }
  const total = uses.reduce((sum, count) => sum + count);
  const kept = shared(Float32Array, uses.length);
  for (const [row, count] of uses.entries()) {
    const usual = Math.max(LEAST_USES, total * (row < FIRST_ENTITY ? WORD_THRESHOLD : LINK_THRESHOLD));
    kept[row] = count && Math.min(1, Math.sqrt(usual / count));
  }
  const inputs = shared(Float32Array, uses.length * dim);
  for (let at = dim; at < inputs.length; at++) inputs[at] = (random() - 0.5) / dim;
  const noise = noiseTable(uses.map((count, row) => (count * kept[row]) ** 0.85));
  return { dim, rows, inputs, outputs: shared(Float32Array, inputs.length), kept, noise };
}

function noiseTable(weights: number[]): Int32Array {
  const noise = shared(Int32Array, NOISE);
  const total = weights.reduce((sum, weight) => sum + weight) || 1;
  let sum = 0;
  for (const [row, weight] of weights.entries()) {
    const from = Math.round((NOISE * sum) / total);
    sum += weight;
    noise.fill(row, from, Math.round((NOISE * sum) / total));
  }
  return noise;
}

/**
 * Skip-gram with negative sampling on one block of tokens; gives the byte at which the next begins. Threads
 * update the space without locks (Hogwild, Niu et al. 2011).
 */
export function trainBlock(space: Space, path: string, from: number, rate: number, seed: number): number {
  const { rows, kept, noise } = space;
  const random = seededRandom(seed);
  const learner = new Learner(space, rate);
  const thinned = new Int32Array(LONGEST_STRETCH);
  // A large odd step walks the whole sorted table in scrambled order, and costs less than a random number.
  let draw = Math.floor(random() * NOISE);
  return readStretches(path, from, (tokens, page) => {
    let length = 0;
    for (const token of tokens) {
      const row = rows[Math.abs(token)];
      if (kept[row] === 1 || random() < kept[row]) thinned[length++] = row;
    }
    const pageRow = page < 0 ? 0 : rows[FIRST_ENTITY + page];
    const train = (row: number, at: number): void => {
      const first = Math.max(0, at - WINDOW);
      const span = Math.min(length, at + WINDOW + 1) - first;
      const contexts = Math.min(span, row < FIRST_ENTITY ? WORD_CONTEXTS : LINK_CONTEXTS);
      learner.begin(row);
      for (let i = 0, start = Math.floor(random() * span); i < contexts; i++) {
        const other = thinned[first + ((start + Math.floor((i * span) / contexts)) % span)];
        if (other !== row) learner.contrast(other, 1, 1);
        draw = (draw + 2592223) % NOISE;
        learner.contrast(noise[draw], 0, NEGATIVE_WEIGHT);
      }
      if (pageRow && pageRow !== row && row >= FIRST_ENTITY) learner.contrast(pageRow, 1, 1);
      learner.end(row);
    };
    for (let at = 0; at < length; at++) {
      train(thinned[at], at);
      // An entity also predicts its own page.
      if (pageRow && at % (4 * WINDOW) === 0) train(pageRow, at);
    }
  });
}

/** Gradient steps for one token. Its vector is held in a private copy meanwhile. */
class Learner {
  private readonly vector: Float32Array;
  private readonly change: Float32Array;

  constructor(
    private readonly space: Space,
    private readonly rate: number,
  ) {
    this.vector = new Float32Array(space.dim);
    this.change = new Float32Array(space.dim);
  }

  begin(row: number): void {
    const { vector, change } = this;
    const { inputs, dim } = this.space;
    for (let i = 0, at = row * dim; i < dim; i++) {
      vector[i] = inputs[at + i];
      change[i] = 0;
    }
  }

  contrast(other: number, label: number, weight: number): void {
    const { vector, change } = this;
    const { outputs, dim } = this.space;
    const at = other * dim;
    let even = 0;
    let odd = 0;
    for (let i = 0; i < dim; i += 2) {
      even += vector[i] * outputs[at + i];
      odd += vector[i + 1] * outputs[at + i + 1];
    }
    const error = label - 1 / (1 + Math.exp(-even - odd));
    if (Math.abs(error) < 0.01) return;
    const step = this.rate * weight * error;
    for (let i = 0; i < dim; i++) {
      const output = outputs[at + i];
      change[i] += step * output;
      outputs[at + i] = output + step * vector[i];
    }
  }

  end(row: number): void {
    const { change } = this;
    const { inputs, dim } = this.space;
    for (let i = 0, at = row * dim; i < dim; i++) inputs[at + i] += change[i];
  }
}
