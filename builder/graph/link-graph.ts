import type { Database } from '../database.ts';

/** A link is joined to this many that follow it in its line. */
const FOLLOWING = 3;
/** A node keeps its most telling neighbours, so that the graph grows with entities and not with links. */
const NEIGHBOURS = 48;

/** A random walk over entities. */
export interface Graph {
  /** [entities + 1] Where each node's edges begin. */
  starts: Int32Array;
  targets: Int32Array;
  /** The chance of taking each edge. A node's add up to 1. */
  chances: Float32Array;
}

/** Makes the table `links`: each link of the corpus as entities, -1 where the page or target is none. */
export async function resolveLinks(database: Database): Promise<void> {
  await database.table(
    'links',
    `SELECT thread, serial, line, coalesce(p.entity, -1) AS page, coalesce(t.entity, -1) AS entity
     FROM dump_links l LEFT JOIN entities p ON l.page = p.title LEFT JOIN known_as t ON l.target = t.title`,
  );
}

/** Few pages of a partial dump have links, so edges run both ways and also join links that share a line. */
export async function linkGraph(database: Database, entities: number): Promise<Graph> {
  const inLine = Array.from(
    { length: FOLLOWING },
    (_, i) => `SELECT x.entity, y.entity FROM links x JOIN links y
      ON x.thread = y.thread AND x.serial + ${i + 1} = y.serial AND x.line = y.line`,
  );
  await database.table(
    'pairs',
    `SELECT least(a, b) AS a, greatest(a, b) AS b, count(*)::INT AS weight
     FROM (SELECT page AS a, entity AS b FROM links UNION ALL ${inLine.join(' UNION ALL ')})
     WHERE least(a, b) >= 0 AND a <> b GROUP BY ALL`,
  );
  const edges = `(FROM pairs UNION ALL SELECT b, a, weight FROM pairs)`;
  const room = await database.number(
    `SELECT sum(n) FROM (SELECT least(count(*), ${NEIGHBOURS}) AS n FROM ${edges} GROUP BY a)`,
  );
  const graph = {
    starts: new Int32Array(entities + 1),
    targets: new Int32Array(room),
    chances: new Float32Array(room),
  };
  const strongestFirst = `SELECT a, b, weight FROM ${edges} JOIN entities ON b = entity
    ORDER BY a, (weight * ln(${entities} / (1 + links) + 1))::FLOAT DESC, b`;
  const degrees = new Uint8Array(entities);
  let at = 0;
  for await (const rows of database.rows(strongestFirst)) {
    for (const [node, target, weight] of rows) {
      if (degrees[Number(node)] === NEIGHBOURS) continue;
      degrees[Number(node)]++;
      graph.targets[at] = Number(target);
      graph.chances[at++] = Number(weight);
    }
  }
  for (const [node, degree] of degrees.entries()) {
    graph.starts[node + 1] = graph.starts[node] + degree;
    const chances = graph.chances.subarray(graph.starts[node], graph.starts[node + 1]);
    const total = chances.reduce((sum, weight) => sum + weight, 0);
    for (let i = 0; i < degree; i++) chances[i] /= total;
  }
  await database.run('DROP TABLE pairs');
  return graph;
}
