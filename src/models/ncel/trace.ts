import { type Batch, CONTEXT_WORDS } from '../../candidates/batch.ts';
import type { Sparse } from '../../compute/sparse.ts';
import { windowPosition } from '../passages.ts';
import type { NcelTrace } from '../trace.ts';
import type { Nodes } from './nodes.ts';
import type { NcelSettings } from './settings.ts';
import { edgeKinds } from './sub-graph.ts';

export function emptyTrace(settings: NcelSettings, { mentions, slots }: Batch, window: number): NcelTrace {
  const places = mentions * slots;
  const kinds = edgeKinds(settings);
  return {
    window,
    edgeKinds: kinds,
    edges: new Float32Array(places * kinds.length * 2 * window * slots),
    attention: new Float32Array(places * CONTEXT_WORDS),
    stages: Array.from({ length: settings.convolutions + 1 }, () => new Float32Array(places)),
  };
}

/** Lays the attention and the edges that the network is given out by mention and slot. */
export function traceInputs(
  trace: NcelTrace,
  { slots }: Batch,
  { count, placeOf, mentionOf }: Nodes,
  attention: Float32Array,
  edges: Sparse | undefined,
): void {
  const { window } = trace;
  const kinds = trace.edgeKinds.length;
  for (let node = 0; node < count; node++) {
    const words = attention.subarray(node * CONTEXT_WORDS, (node + 1) * CONTEXT_WORDS);
    trace.attention.set(words, placeOf[node] * CONTEXT_WORDS);
    for (let kind = 0; edges && kind < kinds; kind++) {
      const row = (placeOf[node] * kinds + kind) * 2 * window;
      for (let at = edges.starts[node * kinds + kind]; at < edges.starts[node * kinds + kind + 1]; at++) {
        const other = edges.columns[at];
        const position = windowPosition(mentionOf[node], mentionOf[other], window);
        if (position >= 0)
          trace.edges[(row + position) * slots + (placeOf[other] % slots)] = edges.values[at];
      }
    }
  }
}
