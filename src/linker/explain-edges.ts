import type { Batch } from '../candidates/batch.ts';
import type { FactorGraphTrace, NcelTrace } from '../models/trace.ts';
import type { Edge, Node } from './explanation.ts';

type EdgeReader = (from: Node, to: Node, kind: number) => number;

/** Lists the pairs of candidates that either trace joins. Both are symmetric, so the earlier one's row is read. */
export function edgesOf(
  { mentions, slots, counts }: Batch,
  ncel: NcelTrace,
  graph: FactorGraphTrace,
): Edge[] {
  /** `rows` is [nodes, kinds, 2 * window, slots]. */
  const reader =
    (rows: Float32Array, kinds: number, window: number): EdgeReader =>
    (from, to, kind) => {
      const distance = to.mention - from.mention;
      const row = (from.mention * slots + from.slot) * kinds + kind;
      return distance > window ? 0 : rows[(row * 2 * window + window + distance - 1) * slots + to.slot];
    };
  const weightOf = reader(ncel.edges, ncel.edgeKinds.length, ncel.window);
  const factorOf = reader(graph.pairScores, 1, graph.window);
  const nodes = Array.from(counts, (count, mention) =>
    Array.from({ length: count }, (_, slot): Node => ({ mention, slot })),
  );

  const edges: Edge[] = [];
  for (let m = 0; m < mentions; m++) {
    const later = nodes.slice(m + 1, m + 1 + Math.max(ncel.window, graph.window)).flat();
    for (const from of nodes[m]) {
      for (const to of later) {
        const weights = ncel.edgeKinds.map((_, kind) => weightOf(from, to, kind));
        const relatedness = Math.max(0, ...weights);
        const factor = factorOf(from, to, 0);
        if (relatedness > 0 || factor !== 0) edges.push({ from, to, weights, relatedness, factor });
      }
    }
  }
  return edges;
}
