import type { Batch } from '../../candidates/batch.ts';
import type { Passage } from '../passages.ts';

/** A passage's candidates, numbered without the unused slots between them. They are the graph's nodes. */
export interface Nodes {
  passage: Passage;
  mentions: number;
  count: number;
  /** [count] Each node's mention, from the passage's start. */
  mentionOf: Int32Array;
  /** [count] Each node's mention * slots + slot in the batch. */
  placeOf: Int32Array;
  /** [mentions, slots] The node in each used slot. */
  nodeAt: Int32Array;
}

export function nodesOf({ counts, slots }: Batch, passage: Passage): Nodes {
  const { from, to } = passage;
  const count = counts.subarray(from, to).reduce((sum, used) => sum + used, 0);
  const mentionOf = new Int32Array(count);
  const placeOf = new Int32Array(count);
  const nodeAt = new Int32Array((to - from) * slots);
  for (let m = from, node = 0; m < to; m++) {
    for (let slot = 0; slot < counts[m]; slot++, node++) {
      mentionOf[node] = m - from;
      placeOf[node] = m * slots + slot;
      nodeAt[(m - from) * slots + slot] = node;
    }
  }
  return { passage, mentions: to - from, count, mentionOf, placeOf, nodeAt };
}
