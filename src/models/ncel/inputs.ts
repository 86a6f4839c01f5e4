import type * as tf from '@tensorflow/tfjs-core';
import type { Batch } from '../../candidates/batch.ts';
import { picking, type Sparse, type SparseTensor, summing, uploadSparse } from '../../compute/sparse.ts';
import { type Matrix, zeros } from '../../weights/weights.ts';
import type { Passage } from '../passages.ts';
import type { Relate } from '../relations.ts';
import { decidedMentions } from '../scalars.ts';
import { IMPOSSIBLE, upload } from '../tensors.ts';
import type { Switches } from '../trace.ts';
import { attentionOf, nodeFeatures } from './features.ts';
import { type Nodes, nodesOf } from './nodes.ts';
import type { NcelSettings } from './settings.ts';
import { edgesOf, windowMeans } from './sub-graph.ts';

/** All that NCEL computes from a passage before any weight is used. Training computes it once. */
export type NcelInputs<Dense = Matrix, Links = Sparse> = {
  /** [nodes, features] */
  features: Dense;
  /**
   * [mentions, slots + 1] Added to the scores. It rules out unused slots and makes a decided mention's
   * candidate certain. The last column is the score of "none of these".
   */
  offsets: Dense;
  /** Carry rows from nodes to the cells of `offsets` and back, and from nodes to their mentions and back. */
  toSlots: Links;
  fromSlots: Links;
  toMentions: Links;
  fromMentions: Links;
  /** See `edgesOf` and `windowMeans`. */
  edges?: Links;
  window?: Links;
};

export type NcelTensors = NcelInputs<tf.Tensor, SparseTensor>;

export interface NcelSource {
  batch: Batch;
  relate: Relate;
  settings: NcelSettings;
  /** The batch's scalar features that the model reads. */
  columns: Int32Array;
  switches?: Switches;
}

/** Also gives what a trace needs. */
export function ncelInputs(
  { batch, relate, settings, columns, switches }: NcelSource,
  passage: Passage,
): { inputs: NcelInputs; nodes: Nodes; attention: Float32Array } {
  const nodes = nodesOf(batch, passage);
  const attention = attentionOf(batch, nodes, settings.attention && switches?.attention !== false);
  const cells = nodes.placeOf.map(
    (place, node) => place - passage.from * batch.slots + nodes.mentionOf[node],
  );
  const inputs: NcelInputs = {
    features: nodeFeatures(batch, nodes, settings, columns, attention),
    offsets: slotOffsets(batch, passage, settings),
    toSlots: summing(cells, nodes.mentions * (batch.slots + 1)),
    fromSlots: picking(cells),
    toMentions: summing(nodes.mentionOf, nodes.mentions),
    fromMentions: picking(nodes.mentionOf),
  };
  if (settings.global) {
    const window = switches?.graph === false ? 0 : (switches?.window ?? settings.window);
    inputs.edges = edgesOf(batch, nodes, settings, relate({ ...settings, window }), window);
    inputs.window = windowMeans(passage, window);
  }
  return { inputs, nodes, attention };
}

export function uploadInputs(inputs: NcelInputs): NcelTensors {
  const entries = Object.entries(inputs).map(([name, input]) => [
    name,
    'starts' in input ? uploadSparse(input) : upload(input),
  ]);
  return Object.fromEntries(entries);
}

function slotOffsets(batch: Batch, { from, to }: Passage, settings: NcelSettings): Matrix {
  const { slots, counts } = batch;
  const offsets = zeros(to - from, slots + 1);
  const decided = decidedMentions(batch, from, to);
  for (let m = 0, at = 0; m < to - from; m++, at += slots + 1) {
    const allowsNone = settings.messages === 'belief' && !decided[m];
    offsets.values.fill(IMPOSSIBLE, at + counts[from + m], at + (allowsNone ? slots : slots + 1));
  }
  return offsets;
}
