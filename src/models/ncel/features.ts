import { type Batch, CONTEXT_WORDS } from '../../candidates/batch.ts';
import { FEATURES } from '../../candidates/features.ts';
import { neighboursOf } from '../passages.ts';
import { addRow, dot, normaliseRow } from '../vectors.ts';
import { type Matrix, zeros } from '../weights.ts';
import type { Nodes } from './nodes.ts';
import type { NcelSettings } from './settings.ts';

const ADJACENT_WORDS = 4;

/** The widths of `nodeFeatures` and `surroundingsOf`, given the number of scalar features. */
export function inputWidths(settings: NcelSettings, scalars: number, dim: number): [number, number] {
  const similarities = 2 + (settings.global ? 2 * settings.window : 0);
  const words = ADJACENT_WORDS + (settings.global ? 3 : 2);
  return [scalars + (settings.embeddings ? similarities + 2 * dim : 0), words * dim];
}

/**
 * Section 3.2. Gives [nodes, CONTEXT_WORDS]: each candidate's attention, in proportion to a word's cosine
 * with it, negative ones clamped. Without `attends`, all words count alike.
 */
export function attentionOf(batch: Batch, nodes: Nodes, attends: boolean): Float32Array {
  const { context, wordVectors, entityVectors, entities, dim } = batch;
  const attention = new Float32Array(nodes.count * CONTEXT_WORDS);
  for (let node = 0, at = 0; node < nodes.count; node++, at += CONTEXT_WORDS) {
    const words = (nodes.passage.from + nodes.mentionOf[node]) * CONTEXT_WORDS;
    const entity = entities[nodes.placeOf[node]] * dim;
    let sum = 0;
    for (let w = 0; w < CONTEXT_WORDS; w++) {
      const word = context[words + w] * dim;
      if (word === 0) continue;
      attention[at + w] = attends ? Math.max(0, dot(entityVectors, entity, wordVectors, word, dim)) : 1;
      sum += attention[at + w];
    }
    if (sum > 0) for (let w = 0; w < CONTEXT_WORDS; w++) attention[at + w] /= sum;
  }
  return attention;
}

/** The paper's f. `columns` are the batch's scalar features that the model reads. */
export function nodeFeatures(
  batch: Batch,
  nodes: Nodes,
  settings: NcelSettings,
  columns: Int32Array,
  attention: Float32Array,
): Matrix {
  const matrix = zeros(nodes.count, inputWidths(settings, columns.length, batch.dim)[0]);
  const { values, columns: width } = matrix;
  for (let node = 0; node < nodes.count; node++) {
    const row = nodes.placeOf[node] * FEATURES.length;
    for (let i = 0; i < columns.length; i++) values[node * width + i] = batch.features[row + columns[i]];
  }
  if (!settings.embeddings) return matrix;
  writeCompatibility(matrix, columns.length, batch, nodes, settings, attention);
  if (settings.global)
    writeNeighbourNames(matrix, width - 2 * settings.window, batch, nodes, settings.window);
  return matrix;
}

/** Section 3.2: the entity's and the sense's similarity to the attended context, and two of the vectors. */
function writeCompatibility(
  { values, columns: width }: Matrix,
  column: number,
  { context, wordVectors, entityVectors, senseVectors, entities, dim }: Batch,
  nodes: Nodes,
  settings: NcelSettings,
  attention: Float32Array,
): void {
  const attended = new Float32Array(dim);
  for (let node = 0, at = column; node < nodes.count; node++, at += width) {
    const words = (nodes.passage.from + nodes.mentionOf[node]) * CONTEXT_WORDS;
    const entity = entities[nodes.placeOf[node]] * dim;
    attended.fill(0);
    for (let w = 0; w < CONTEXT_WORDS; w++) {
      const share = attention[node * CONTEXT_WORDS + w];
      if (share > 0) addRow(attended, 0, wordVectors, context[words + w] * dim, dim, share);
    }
    normaliseRow(attended, 0, dim);
    values[at] = dot(entityVectors, entity, attended, 0, dim);
    values[at + 1] = dot(senseVectors, entity, attended, 0, dim);
    addRow(values, at + 2, entityVectors, entity, dim);
    if (settings.messages === 'paper') addRow(values, at + 2 + dim, attended, 0, dim);
    else addRow(values, at + 2 + dim, senseVectors, entity, dim);
  }
}

/** Section 3.3: the entity's similarity to the words of each neighbouring mention. */
function writeNeighbourNames(
  { values, columns: width }: Matrix,
  column: number,
  { entityVectors, mentionVectors, entities, dim }: Batch,
  nodes: Nodes,
  window: number,
): void {
  const neighbours = neighboursOf(nodes.passage, window);
  for (let node = 0, at = column; node < nodes.count; node++, at += width) {
    const mention = nodes.mentionOf[node];
    const entity = entities[nodes.placeOf[node]] * dim;
    for (let w = 0; w < 2 * window; w++) {
      const other = neighbours[mention * 2 * window + w];
      if (other === mention) continue;
      values[at + w] = dot(entityVectors, entity, mentionVectors, (nodes.passage.from + other) * dim, dim);
    }
  }
}

/** The words that hint at a mention's type: those beside it, its own, its context's and its document's. */
export function surroundingsOf(batch: Batch, { passage, mentions }: Nodes, settings: NcelSettings): Matrix {
  const { adjacent, context, wordVectors, mentionVectors, dim } = batch;
  const matrix = zeros(mentions, inputWidths(settings, 0, dim)[1]);
  const { values, columns: width } = matrix;
  const [own, near, topic] = [0, 1, 2].map((i) => (ADJACENT_WORDS + i) * dim);
  const first = passage.documents[0];
  const topics = new Float32Array((passage.documents[mentions - 1] + 1 - first) * dim);
  for (let m = 0, at = 0; m < mentions; m++, at += width) {
    const mention = passage.from + m;
    for (let w = 0; w < ADJACENT_WORDS; w++) {
      addRow(values, at + w * dim, wordVectors, adjacent[mention * ADJACENT_WORDS + w] * dim, dim);
    }
    addRow(values, at + own, mentionVectors, mention * dim, dim);
    for (let w = 0; w < CONTEXT_WORDS; w++) {
      addRow(values, at + near, wordVectors, context[mention * CONTEXT_WORDS + w] * dim, dim);
    }
    addRow(topics, (passage.documents[m] - first) * dim, values, at + near, dim);
    normaliseRow(values, at + near, dim);
  }
  if (!settings.global) return matrix;
  for (let at = 0; at < topics.length; at += dim) normaliseRow(topics, at, dim);
  for (let m = 0; m < mentions; m++) {
    addRow(values, m * width + topic, topics, (passage.documents[m] - first) * dim, dim);
  }
  return matrix;
}
