import { BAND_READER } from './band.ts';
import { defineKernel, type Table, WORKGROUP } from './kernel.ts';
import type { Pass } from './pass.ts';

const LOCAL_SCORES = defineKernel({
  name: 'FusedLocalScores',
  code: () => `
    fn compute(node: i32) {
      let mention = mentionOf(node);
      let row = (mention * SLOTS + node - firstNode(mention)) * FEATURES;
      let first = i32(documents[documentOf(mention) * DOCUMENTS_WIDTH]) * WEIGHTS_WIDTH;
      var sum = 0.0;
      for (var i = 0; i < FEATURES; i++) { sum += weights[first + i] * features(row + i); }
      for (var at = first + FEATURES; at < first + WEIGHTS_WIDTH; at += 3) {
        if (features(row + i32(weights[at])) >= weights[at + 1]) { sum += weights[at + 2]; }
      }
      result[node] = sum;
    }`,
});

/**
 * Gives [nodes, 1]: the score of each candidate's own factors. `weights` has a row for long documents and
 * one for short: a weight for each feature, and then the column, level and weight of each threshold.
 */
export function localScores(pass: Pass, weights: Table, documents: Table): Table {
  return pass.run(LOCAL_SCORES, { inputs: { weights, documents }, rows: pass.nodes, width: 1 });
}

/** Of `Factors.documents`. */
export const DOCUMENT_COLUMNS = 6;

/** Columns that follow the scores in a row of the result. */
const WORKING_COLUMNS = 4;

/** A workgroup takes a document from its start to its end, so no step goes back to the host. */
const SEARCH = defineKernel({
  name: 'FusedSearch',
  cooperates: true,
  code: () => `
    ${BAND_READER}
    const STATE = SLOTS;
    const WANTED = SLOTS + 1;
    const CLAIM = SLOTS + 2;
    const MOVED_AT = SLOTS + 3;
    // The latest step at which a mention of the document moved.
    var<workgroup> latest: atomic<i32>;
    var<workgroup> goesOn: bool;

    fn pairScore(weights: i32, pair: vec2f, sameEntity: bool, sameName: bool) -> f32 {
      if (sameEntity) { return documents[weights] + documents[weights + 3 + i32(sameName)]; }
      let support = documents[weights + 1] * linkStrength(pair.y) + documents[weights + 2] * pair.x;
      return documents[weights] * pair.y + select(support, 0.0, sameName);
    }

    fn conditional(mention: i32, slot: i32, near: vec2i, weights: i32) -> f32 {
      let node = firstNode(mention) + slot;
      var score = local[node];
      for (var other = near.x; other < near.y; other++) {
        if (other == mention || counts(other) == 0) { continue; }
        let chosen = firstNode(other) + i32(result[other * WIDTH + STATE]);
        let pair = related(node, chosen, firstNode(min(mention, other) + 1));
        let sameEntity = entityOf(node) == entityOf(chosen);
        if (sameEntity || pair.x + pair.y > 0.0) {
          score += pairScore(weights, pair, sameEntity, groups(mention) == groups(other));
        }
      }
      return score;
    }

    fn begin(mention: i32) {
      var best = 0;
      let first = firstNode(mention);
      for (var slot = 1; slot < counts(mention); slot++) {
        if (local[first + slot] > local[first + best]) { best = slot; }
      }
      for (var column = 0; column < WIDTH; column++) { result[mention * WIDTH + column] = 0.0; }
      result[mention * WIDTH + STATE] = f32(best);
    }

    // Scores a mention again if its window has changed, and claims its best move.
    fn propose(mention: i32, near: vec2i, place: i32, weights: i32, step: i32) {
      var changed = false;
      for (var other = near.x; other < near.y; other++) {
        changed |= i32(result[other * WIDTH + MOVED_AT]) == step - 1;
      }
      if (!changed) { return; }
      let row = mention * WIDTH;
      var best = 0;
      var most = -3e38f;
      for (var slot = 0; slot < counts(mention); slot++) {
        result[row + slot] = conditional(mention, slot, near, weights);
        let tolled = result[row + slot] - f32(slot) * LEAST_GAIN;
        if (tolled > most) { most = tolled; best = slot; }
      }
      let gain = result[row + best] - result[row + i32(result[row + STATE])];
      let precedence = 1.0 - f32(1 + place % (WINDOW + 1)) / f32(WINDOW + 2);
      result[row + WANTED] = f32(best);
      result[row + CLAIM] = select(0.0, floor(gain * GAIN_STEPS) + precedence, gain > LEAST_GAIN);
    }

    fn settle(mention: i32, near: vec2i, step: i32) {
      let claim = result[mention * WIDTH + CLAIM];
      if (claim == 0.0) { return; }
      for (var other = near.x; other < near.y; other++) {
        if (result[other * WIDTH + CLAIM] > claim) { return; }
      }
      result[mention * WIDTH + STATE] = result[mention * WIDTH + WANTED];
      result[mention * WIDTH + MOVED_AT] = f32(step);
      atomicStore(&latest, step);
    }

    fn compute(index: i32) {
      let document = index / ${WORKGROUP};
      let first = documentStarts(document);
      let end = select(first, documentStarts(document + 1), document < uniforms.documents);
      let own = first + i32(localIndex);
      for (var m = own; m < end; m += ${WORKGROUP}) { begin(m); }
      for (var step = 1; ; step++) {
        storageBarrier();
        for (var m = own; m < end; m += ${WORKGROUP}) {
          let near = vec2i(max(first, m - WINDOW), min(end, m + WINDOW + 1));
          propose(m, near, m - first, document * DOCUMENTS_WIDTH + 1, step);
        }
        storageBarrier();
        for (var m = own; m < end; m += ${WORKGROUP}) {
          settle(m, vec2i(max(first, m - WINDOW), min(end, m + WINDOW + 1)), step);
        }
        workgroupBarrier();
        // Every move raises the score, so only rounding could reach this bound. It must not hang the GPU.
        if (localIndex == 0) { goesOn = atomicLoad(&latest) == step && step <= (end - first) * SLOTS; }
        if (!workgroupUniformLoad(&goesOn)) { break; }
      }
    }`,
});

export interface Factors {
  local: Table;
  band: Table;
  /** [documents, DOCUMENT_COLUMNS] 1 for a short document, and then the weight of each of the five pair templates. */
  documents: Table;
}

export interface SearchRules {
  window: number;
  leastGain: number;
  gainSteps: number;
}

/** The factor graph's whole search. Each mention's row starts with its [slots] scores in the final state. */
export function search(pass: Pass, factors: Factors, { window, leastGain, gainSteps }: SearchRules): Table {
  return pass.run(SEARCH, {
    inputs: { ...factors },
    rows: pass.mentions,
    width: pass.batch.slots + WORKING_COLUMNS,
    threads: pass.documents * WORKGROUP,
    constants: { WINDOW: window, LEAST_GAIN: leastGain, GAIN_STEPS: gainSteps },
  });
}
