import type { Graph } from './link-graph.ts';

const DAMPING = 0.85;
const ITERATIONS = 15;
/** The chance that a topic-specific walk returns to its entity at each step. */
const RESTART = 0.5;
/** Less of the walk than this is not pushed on. */
const LEAST_PUSH = 0.012;

/** Each node's rank, as a multiple of the uniform one. */
export function pageRank({ starts, targets, chances }: Graph): Float32Array {
  const nodes = starts.length - 1;
  let ranks = new Float32Array(nodes).fill(1);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    const next = new Float32Array(nodes);
    let moved = 0;
    for (let node = 0; node < nodes; node++) {
      const flow = DAMPING * ranks[node];
      if (starts[node + 1] > starts[node]) moved += flow;
      for (let at = starts[node]; at < starts[node + 1]; at++) next[targets[at]] += flow * chances[at];
    }
    const jump = 1 - moved / nodes;
    ranks = next.map((rank) => rank + jump);
  }
  return ranks;
}

/** Topic-specific PageRank by forward push (Andersen, Chung and Lang, 2006), one entity at a time. */
export class TopicRank {
  /** After `visit`, the rank of each node that it gave. */
  readonly ranks: Float32Array;
  private readonly residues: Float32Array;
  private touched: number[] = [];

  constructor(private readonly graph: Graph) {
    this.ranks = new Float32Array(graph.starts.length - 1);
    this.residues = new Float32Array(this.ranks.length);
  }

  /** The other nodes that a walk from `source` reaches. */
  visit(source: number): number[] {
    const { ranks, residues } = this;
    const { starts, targets, chances } = this.graph;
    for (const node of this.touched) ranks[node] = residues[node] = 0;
    const touched = [source];
    this.touched = touched;
    ranks[source] = RESTART;
    residues[source] = 1;
    const queue = [source];
    for (const node of queue) {
      const flow = (1 - RESTART) * residues[node];
      residues[node] = 0;
      for (let at = starts[node]; at < starts[node + 1]; at++) {
        const target = targets[at];
        const share = flow * chances[at];
        if (ranks[target] === 0) touched.push(target);
        // What arrives is settled at once, so that the nodes never pushed from have a rank too.
        ranks[target] += RESTART * share;
        if (residues[target] < LEAST_PUSH && residues[target] + share >= LEAST_PUSH) queue.push(target);
        residues[target] += share;
      }
    }
    return touched.slice(1);
  }
}
