import { defineKernel, type Table, unrolled } from './kernel.ts';
import type { Pass } from './pass.ts';

/** Threads that share four nodes. They take turns at the later nodes, four at a time. */
const SHARING = 2;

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

    // The nodes of the mentions after a node's own, within the window.
    fn laterNodes(node: i32) -> vec2i {
      if (node >= uniforms.nodes) { return vec2i(); }
      let mention = mentionOf(node);
      return vec2i(firstNode(mention + 1), firstNode(min(documentEnd(mention), mention + 1 + WINDOW)));
    }

    fn put(node: i32, range: vec2i, right: i32, others: vec4i, cosines: vec4f) {
      if (right + 4 <= range.x || right >= range.y) { return; }
      let similarities = max((cosines - THRESHOLD) / (1.0 - THRESHOLD), vec4f());
      let ranks = pageRanks(entityOf(node), others);
      let at = node * WIDTH + 2 * (right - range.x);
      ${unrolled(
        4,
        (i) => `
          if (right + ${i} >= range.x && right + ${i} < range.y) {
            result[at + ${2 * i}] = similarities[${i}];
            result[at + ${2 * i + 1}] = ranks[${i}];
          }`,
      )}
    }

    fn fourEntities(node: i32) -> vec4i {
      return vec4i(${unrolled(4, (i) => `entityOf(min(node + ${i}, uniforms.nodes - 1)),`)});
    }

    fn quadsOf(rows: vec4i, k: i32) -> mat4x4f {
      return mat4x4f(${unrolled(4, (i) => `entityVectors(rows[${i}], k),`)});
    }

    fn compute(index: i32) {
      let left = index / ${SHARING} * 4;
      let own = fourEntities(left);
      ${unrolled(4, (i) => `let range${i} = laterNodes(left + ${i});`)}
      let end = max(max(range0.y, range1.y), max(range2.y, range3.y));
      for (var right = range0.x + index % ${SHARING} * 4; right < end; right += ${4 * SHARING}) {
        let others = fourEntities(right);
        var cosines = mat4x4f();
        for (var k = 0; k < QUADS; k++) { cosines += transpose(quadsOf(others, k)) * quadsOf(own, k); }
        ${unrolled(4, (i) => `put(left + ${i}, range${i}, right, others, cosines[${i}]);`)}
      }
    }`,
});

/**
 * Gives [nodes, window * slots, 2]: the similarity and the topic-specific PageRank between each node and
 * those of the mentions after its own, in their order. The rest of a row is left as it was.
 */
export function band(pass: Pass, window: number, threshold: number): Table {
  return pass.run(BAND, {
    rows: pass.nodes,
    width: window * pass.batch.slots * 2,
    threads: Math.ceil(pass.nodes / 4) * SHARING,
    constants: { WINDOW: window, THRESHOLD: threshold },
  });
}

/** For shaders that take a `band`. */
export const BAND_READER = `
  // The similarity and the PageRank of two nodes. \`start\` is the first node after the earlier one's mention.
  fn related(node: i32, other: i32, start: i32) -> vec2f {
    let at = min(node, other) * BAND_WIDTH + 2 * (max(node, other) - start);
    return vec2f(band[at], band[at + 1]);
  }

  fn linkStrength(pageRank: f32) -> f32 { return log(1.0 + 1000.0 * pageRank) / 5.0; }`;
