import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/random.ts';
import { pageRank, TopicRank } from './page-rank.ts';

const NODES = 12;
const DEGREE = 3;
const random = seededRandom(1);
const graph = {
  starts: Int32Array.from({ length: NODES + 1 }, (_, node) => node * DEGREE),
  targets: Int32Array.from({ length: NODES * DEGREE }, () => Math.floor(random() ** 2 * NODES)),
  chances: Float32Array.from({ length: NODES * DEGREE }, (_, edge) => [0.5, 0.3, 0.2][edge % DEGREE]),
};

/** Where a walk stands in the long run, if at each step it jumps to `home` with the chance `restart`. */
function stationary(home, restart) {
  let shares = home;
  for (let step = 0; step < 200; step++) {
    const next = home.map((share) => restart * share);
    for (const [edge, target] of graph.targets.entries()) {
      next[target] += (1 - restart) * shares[Math.floor(edge / DEGREE)] * graph.chances[edge];
    }
    shares = next;
  }
  return shares;
}

describe('ranks', () => {
  it('PageRank is the stationary walk', () => {
    const expected = stationary(new Array(NODES).fill(1), 0.15);
    for (const [node, rank] of pageRank(graph).entries()) expect(rank).toBeCloseTo(expected[node], 2);
  });

  it('forward push comes close to the walk that returns to one entity', () => {
    const walker = new TopicRank(graph);
    for (let source = 0; source < NODES; source++) {
      const expected = stationary(
        Array.from({ length: NODES }, (_, node) => Number(node === source)),
        0.5,
      );
      walker.visit(source);
      for (const [node, rank] of walker.ranks.entries())
        expect(Math.abs(rank - expected[node])).toBeLessThan(0.01);
    }
  });
});
