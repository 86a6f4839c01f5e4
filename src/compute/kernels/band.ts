import { defineKernel, type Table, unrolled } from './kernel.ts';
import type { Pass } from './pass.ts';

/** A thread compares four candidates of a mention with those of a later one, four by four. */
const BAND = defineKernel({
  name: 'FusedBand',
  code: () => `
    // Four binary searches of one row, side by side.
    fn pageRanks(entity: i32, others: vec4i) -> vec4f {
      var low = vec4i(rankStarts(entity));
      var length = rankStarts(entity + 1) - low.x;
      if (length == 0) { return vec4f(); }
      while (length > 1) {
        let middle = low + (length >> 1);
        low = select(low, middle, vec4i(${unrolled(4, (i) => `rankColumns(middle[${i}]),`)}) <= others);
        length -= length >> 1;
      }
      var ranks = vec4f();
      ${unrolled(4, (i) => `if (rankColumns(low[${i}]) == others[${i}]) { ranks[${i}] = rankValues(low[${i}]); }`)}
      return ranks;
    }

    fn put(at: i32, cosines: vec4f, ranks: vec4f, count: i32) {
      let similarities = max((cosines - THRESHOLD) / (1.0 - THRESHOLD), vec4f());
      ${unrolled(4, (i) => `if (${i} < count) { result[at + ${2 * i}] = similarities[${i}]; result[at + ${2 * i + 1}] = ranks[${i}]; }`)}
    }

    fn fourEntities(mention: i32, slot: i32) -> vec4i {
      return vec4i(${unrolled(4, (i) => `entities(mention * SLOTS + min(slot + ${i}, SLOTS - 1)),`)});
    }

    fn quadsOf(rows: vec4i, k: i32) -> mat4x4f {
      return mat4x4f(${unrolled(4, (i) => `entityVectors(rows[${i}], k),`)});
    }

    fn compute(index: i32) {
      let mention = index / (TILES * WINDOW);
      let distance = index % WINDOW;
      let leftSlot = index / WINDOW % TILES * 4;
      let other = mention + 1 + distance;
      let lefts = min(4, counts(mention) - leftSlot);
      if (lefts <= 0 || other >= documentEnd(mention)) { return; }
      let left = fourEntities(mention, leftSlot);
      let first = (firstNode(mention) + leftSlot) * WIDTH + distance * 2 * SLOTS;
      for (var rightSlot = 0; rightSlot < counts(other); rightSlot += 4) {
        let right = fourEntities(other, rightSlot);
        var cosines = mat4x4f();
        for (var k = 0; k < QUADS; k++) { cosines += transpose(quadsOf(right, k)) * quadsOf(left, k); }
        let rights = counts(other) - rightSlot;
        let at = first + 2 * rightSlot;
        ${unrolled(4, (i) => `if (${i} < lefts) { put(at + ${i} * WIDTH, cosines[${i}], pageRanks(left[${i}], right), rights); }`)}
      }
    }`,
});

/**
 * Gives [nodes, window, slots, 2]: the similarity and the topic-specific PageRank between each node and the
 * candidates of the mentions after its own. Cells that have no such candidate are left as they were.
 */
export function band(pass: Pass, window: number, threshold: number): Table {
  const { slots } = pass.batch;
  const tiles = Math.ceil(slots / 4);
  return pass.run(BAND, {
    rows: pass.nodes,
    width: window * slots * 2,
    threads: pass.mentions * tiles * window,
    constants: { WINDOW: window, THRESHOLD: threshold, TILES: tiles },
  });
}

/** For shaders that take a `band`. */
export const BAND_READER = `
  // Where a candidate's pairs with those of another mention start, and how far apart they lie.
  fn cellsOf(mention: i32, slot: i32, other: i32) -> vec2i {
    let first = firstNode(min(mention, other)) * BAND_WIDTH + 2 * SLOTS * (abs(other - mention) - 1);
    return select(vec2i(first + 2 * slot, BAND_WIDTH), vec2i(first + slot * BAND_WIDTH, 2), other > mention);
  }

  // The similarity and the PageRank.
  fn related(cells: vec2i, otherSlot: i32) -> vec2f {
    let at = cells.x + otherSlot * cells.y;
    return vec2f(band[at], band[at + 1]);
  }

  fn linkStrength(pageRank: f32) -> f32 { return log(1.0 + 1000.0 * pageRank) / 5.0; }`;
