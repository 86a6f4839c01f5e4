import { defineKernel, type Table, unrolled } from './kernel.ts';
import type { Pass } from './pass.ts';

/** A thread takes a mention through the softmax. */
const BELIEFS = defineKernel({
  name: 'FusedBeliefs',
  quads: true,
  code: ({ STATES_WIDTH }) => `
    fn compute(mention: i32) {
      let first = firstNode(mention);
      let count = counts(mention);
      // "None of these" scores 0, and is ruled out where a person has decided.
      let allowsNone = count == 0 || features(mention * SLOTS * FEATURES + FIXED) == 0.0;
      var best = select(-3e38, 0.0, allowsNone);
      for (var slot = 0; slot < count; slot++) { best = max(best, heads[(first + slot) * HEADS_WIDTH].x); }
      var total = select(0.0, exp(-max(best, 0.0)), allowsNone);
      for (var slot = 0; slot < count; slot++) { total += exp(heads[(first + slot) * HEADS_WIDTH].x - best); }
      ${unrolled(STATES_WIDTH, (k) => `var expected${k} = vec4f();`)}
      for (var node = first; node < first + count; node++) {
        let belief = exp(heads[node * HEADS_WIDTH].x - best) / total;
        ${unrolled(STATES_WIDTH, (k) => `expected${k} += belief * states[node * STATES_WIDTH + ${k}];`)}
      }
      ${unrolled(STATES_WIDTH, (k) => `result[mention * WIDTH + ${k}] = expected${k};`)}
      result[mention * WIDTH + STATES_WIDTH] = vec4f(best, total, 0.0, 0.0);
    }`,
});

/**
 * `heads` has each node's score first in its row. Gives [mentions, state + 4]: each mention's expected state,
 * and then the best score and the denominator of its softmax. `fixed` is the feature that marks a decision.
 */
export function beliefs(pass: Pass, states: Table, heads: Table, fixed: number): Table {
  return pass.run(BELIEFS, {
    inputs: { states, heads },
    rows: pass.mentions,
    width: states.shape[1] + 4,
    constants: { FIXED: fixed },
  });
}

const WINDOW_MEANS = defineKernel({
  name: 'FusedWindowMeans',
  quads: true,
  code: () => `
    fn compute(index: i32) {
      let mention = index / WIDTH;
      let first = max(documentStart(mention), mention - WINDOW);
      let end = min(documentEnd(mention), mention + WINDOW + 1);
      var sum = vec4f();
      for (var other = first; other < end; other++) {
        if (other != mention) { sum += beliefs[other * BELIEFS_WIDTH + index % WIDTH]; }
      }
      result[index] = sum / f32(max(1, end - first - 1));
    }`,
});

/** Gives [mentions, state]: the mean expected state of the other mentions in each one's window. */
export function windowMeans(pass: Pass, beliefs: Table, window: number): Table {
  const width = beliefs.shape[1] - 4;
  return pass.run(WINDOW_MEANS, {
    inputs: { beliefs },
    rows: pass.mentions,
    width,
    threads: (pass.mentions * width) / 4,
    constants: { WINDOW: window },
  });
}

const BY_SLOT = defineKernel({
  name: 'FusedBySlot',
  code: () => `
    fn compute(place: i32) {
      let mention = place / SLOTS;
      let slot = place % SLOTS;
      result[place] = select(0.0, heads[(firstNode(mention) + slot) * HEADS_WIDTH], slot < counts(mention));
    }`,
});

/** Gives [mentions, slots]: the first number in each node's row, and 0 in unused slots. */
export function bySlot(pass: Pass, heads: Table): Table {
  const { mentions, slots } = pass.batch;
  return pass.run(BY_SLOT, { inputs: { heads }, rows: mentions, width: slots, threads: mentions * slots });
}
