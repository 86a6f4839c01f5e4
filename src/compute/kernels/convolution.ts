import { BAND_READER } from './band.ts';
import { defineKernel, type Table, unrolled } from './kernel.ts';
import { padded } from './layout.ts';
import type { Pass } from './pass.ts';

/** Similar, linked, the same entity under another name, and under the same name: a `vec4f` of weights. */
const KINDS = 4;

/** A thread walks one node's edges, which are never written out. */
const CONVOLUTION = defineKernel({
  name: 'FusedConvolution',
  code: ({ MESSAGE, BAND_WIDTH }) => `
    fn beliefIn(node: i32, mention: i32) -> f32 {
      let softmax = (mention + 1) * BELIEFS_WIDTH - 4;
      return exp(heads[node * HEADS_WIDTH] - beliefs[softmax]) / beliefs[softmax + 1];
    }

    fn compute(node: i32) {
      for (var i = 1; i < 4; i++) { result[(node + 1) * WIDTH - i] = 0.0; }
      result[node * WIDTH] = beliefIn(node, mentionOf(node));
      ${BAND_WIDTH ? 'listen(node, mentionOf(node));' : ''}
    }
    ${BAND_WIDTH ? listening(MESSAGE) : ''}`,
});

function listening(message: number): string {
  return `
    ${BAND_READER}
    var<private> support: vec4f;
    ${unrolled(message, (i) => `var<private> heard${i}: vec4f;`)}

    fn hear(node: i32, mention: i32, edges: vec4f) {
      let strengths = edges * beliefIn(node, mention);
      support += strengths;
      ${unrolled(message, (i) => `heard${i} += strengths * heads[node * HEADS_WIDTH + ${1 + i}];`)}
    }

    fn listen(node: i32, mention: i32) {
      let entity = entityOf(node);
      let group = groups(mention);
      let end = min(documentEnd(mention), mention + WINDOW + 1);
      for (var other = max(documentStart(mention), mention - WINDOW); other < end; other++) {
        if (groups(other) == group) { continue; }
        let start = firstNode(min(mention, other) + 1);
        let last = firstNode(other + 1);
        for (var neighbour = firstNode(other); neighbour < last; neighbour++) {
          let pair = related(node, neighbour, start);
          if (pair.x + pair.y > 0.0 && entityOf(neighbour) != entity) {
            hear(neighbour, other, vec4f(pair.x, linkStrength(pair.y), 0.0, 0.0));
          }
        }
      }
      for (var side = 0; side < 2; side++) {
        var other = node;
        for (var i = 0; i < WINDOW; i++) {
          other = select(earlier(other), later(other), side == 1);
          if (other < 0) { break; }
          let repeats = f32(groups(mentionOf(other)) == group);
          hear(other, mentionOf(other), vec4f(0.0, 0.0, 1.0 - repeats, repeats));
        }
      }
      let at = node * WIDTH + 1;
      let scales = 1.0 / (support + 1.0);
      ${unrolled(
        KINDS,
        (kind) => `
          result[at + ${kind}] = support[${kind}] * scales[${kind}];
          ${unrolled(message, (i) => `result[at + ${KINDS + kind * message + i}] = heard${i}[${kind}] * scales[${kind}];`)}`,
      )}
    }`;
}

export interface Graph {
  band: Table;
  window: number;
  /** Numbers that a node sends. They follow its score in `heads`. */
  message: number;
}

/**
 * NCEL's sub-graph convolution. Gives a row for each node: its belief, and with a graph also the support
 * that arrives along each kind of edge, and the message that is heard along each.
 */
export function convolution(pass: Pass, heads: Table, beliefs: Table, graph?: Graph): Table {
  return pass.run(CONVOLUTION, {
    inputs: { heads, beliefs, ...(graph && { band: graph.band }) },
    rows: pass.nodes,
    width: padded(1 + (graph ? KINDS * (1 + graph.message) : 0)),
    constants: graph && { WINDOW: graph.window, MESSAGE: graph.message },
  });
}
