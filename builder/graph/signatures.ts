import type { EntityRecord } from '../../src/pack/records.ts';
import { entityColumn, loadArray, saveArray } from '../arrays.ts';
import type { Database } from '../database.ts';
import type { Work } from '../work.ts';
import { linkGraph, resolveLinks } from './link-graph.ts';
import { pageRank, TopicRank } from './page-rank.ts';

/** The longest signature. The pack keeps a prefix of it, shorter for rarer entities. */
const LONGEST = 32;

/** Computes PageRank, and each entity's strongest topic-specific PageRanks. */
export async function rankEntities(work: Work, database: Database): Promise<void> {
  await resolveLinks(database);
  const links = await entityColumn(database, 'links');
  const graph = await linkGraph(database, links.length);
  saveArray(work, 'page-rank', pageRank(graph));

  // A neighbour that everything is linked to says little.
  const rarity = Float32Array.from(links, (count) => Math.log(1 + links.length / (30 + count)));
  const walker = new TopicRank(graph);
  const starts = new Int32Array(links.length + 1);
  const entities = new Int32Array(graph.targets.length);
  const weights = new Float32Array(graph.targets.length);
  const progress = work.reporter.progress('Topic-specific PageRank', links.length);
  for (let entity = 0, at = 0; entity < links.length; starts[++entity] = at) {
    const room = Math.min(LONGEST, graph.starts[entity + 1] - graph.starts[entity]);
    if (room === 0) continue;
    for (const other of strongest(walker.visit(entity), room, (node) => walker.ranks[node] * rarity[node])) {
      entities[at] = other;
      weights[at++] = walker.ranks[other];
    }
    if (entity % 4096 === 0) progress.update(entity);
  }
  progress.stop();
  saveArray(work, 'related-starts', starts);
  saveArray(work, 'related', entities.subarray(0, starts[links.length]));
  saveArray(work, 'related-weights', weights.subarray(0, starts[links.length]));
}

function strongest(nodes: number[], count: number, strength: (node: number) => number): number[] {
  const best: number[] = [];
  const strengths: number[] = [];
  for (const node of nodes) {
    const value = strength(node);
    if (best.length === count && value <= strengths[count - 1]) continue;
    let at = Math.min(best.length, count - 1);
    for (; at > 0 && strengths[at - 1] < value; at--) {
      best[at] = best[at - 1];
      strengths[at] = strengths[at - 1];
    }
    best[at] = node;
    strengths[at] = value;
  }
  return best;
}

/** Reads back what `rankEntities` saved. */
export function loadSignatures(work: Work): (entity: number, most: number) => EntityRecord['related'] {
  const starts = loadArray(work, 'related-starts', Int32Array);
  const entities = loadArray(work, 'related', Int32Array);
  const weights = loadArray(work, 'related-weights', Float32Array);
  return (entity, most) => {
    const related: EntityRecord['related'] = [];
    for (let at = starts[entity]; at < starts[entity + 1] && related.length < most; at++) {
      related.push({ entity: entities[at], weight: weights[at] });
    }
    return related;
  };
}
