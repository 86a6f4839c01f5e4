import type { Batch } from '../../candidates/batch.ts';
import { linkStrength } from '../../candidates/profile.ts';
import { type Sparse, SparseBuilder } from '../../compute/sparse.ts';
import { neighboursOf, type Passage } from '../passages.ts';
import type { Relations } from '../relations.ts';
import type { Nodes } from './nodes.ts';
import type { NcelSettings } from './settings.ts';

const KINDS = ['similar', 'linked', 'same', 'repeat'];
const [SIMILAR, LINKED, SAME, REPEAT] = KINDS.keys();

export function edgeKinds(settings: NcelSettings): string[] {
  if (!settings.global) return [];
  return settings.messages === 'paper' ? KINDS.slice(0, 1) : KINDS;
}

/** The paper's g, for all nodes at once: [nodes * kinds, nodes], a row for each kind of edge of each node. */
export function edgesOf(
  batch: Batch,
  nodes: Nodes,
  settings: NcelSettings,
  relations: Relations,
  window: number,
): Sparse {
  const kinds = edgeKinds(settings).length;
  const builder = new SparseBuilder();
  const join = (a: number, b: number, kind: number, weight: number): void => {
    builder.add(a * kinds + kind, b, weight);
    builder.add(b * kinds + kind, a, weight);
  };
  const paper = settings.messages === 'paper';
  const first = nodes.passage.from * batch.slots;
  relations.forEach(nodes.passage, (left, right, pair) => {
    if (!paper && (pair.sameName || pair.sameEntity)) return;
    const a = nodes.nodeAt[left - first];
    const b = nodes.nodeAt[right - first];
    if (pair.similarity > 0) join(a, b, SIMILAR, pair.similarity);
    if (pair.pageRank > 0 && !paper) join(a, b, LINKED, linkStrength(pair.pageRank));
  });
  if (!paper) joinOccurrences(batch, nodes, window, join);
  return builder.build(nodes.count * kinds);
}

/** A text keeps to one sense of a name, so an entity's window is over its own occurrences, however far. */
function joinOccurrences(
  { entities, groups }: Batch,
  { count, placeOf, mentionOf, passage }: Nodes,
  window: number,
  join: (a: number, b: number, kind: number, weight: number) => void,
): void {
  const latest = new Map<number, number>();
  const previous = new Int32Array(count);
  for (let node = 0; node < count; node++) {
    const mention = mentionOf[node];
    previous[node] = latest.get(entities[placeOf[node]]) ?? -1;
    latest.set(entities[placeOf[node]], node);
    for (let other = previous[node], i = 0; other >= 0 && i < window; other = previous[other], i++) {
      if (passage.documents[mentionOf[other]] !== passage.documents[mention]) break;
      const sameName = groups[passage.from + mention] === groups[passage.from + mentionOf[other]];
      join(node, other, sameName ? REPEAT : SAME, 1);
    }
  }
}

/** [mentions, mentions] Averages over the other mentions of each one's window. */
export function windowMeans(passage: Passage, window: number): Sparse {
  const neighbours = neighboursOf(passage, window);
  const builder = new SparseBuilder();
  for (let m = 0, at = 0; m < passage.documents.length; m++, at += 2 * window) {
    let others = 0;
    for (let w = at; w < at + 2 * window; w++) if (neighbours[w] !== m) others++;
    for (let w = at; w < at + 2 * window; w++)
      if (neighbours[w] !== m) builder.add(m, neighbours[w], 1 / others);
  }
  return builder.build(passage.documents.length);
}
