import { type Batch, CONTEXT_WORDS } from '../../candidates/batch.ts';
import { FEATURES } from '../../candidates/features.ts';
import { addRow, dotRows, RowList } from '../../vectors/rows.ts';
import { type Matrix, zeros } from '../../weights/weights.ts';
import { neighboursOf } from '../passages.ts';
import type { Nodes } from './nodes.ts';
import type { NcelSettings } from './settings.ts';

/** The width of `nodeFeatures`, given the number of scalar features. */
export function inputWidth(settings: NcelSettings, scalars: number, dim: number): number {
  const similarities = 2 + (settings.global ? 2 * settings.window : 0);
  return scalars + (settings.embeddings ? similarities + 2 * dim : 0);
}

/**
 * Section 3.2. Gives [nodes, CONTEXT_WORDS]: each candidate's attention, in proportion to a word's cosine
 * with it, negative ones clamped. Without `attends`, all words count alike.
 */
export function attentionOf(batch: Batch, nodes: Nodes, attends: boolean): Float32Array {
  const { context, wordVectors, entityVectors, entities, dim } = batch;
  const attention = new Float32Array(nodes.count * CONTEXT_WORDS);
  const words = new RowList(wordVectors, dim, CONTEXT_WORDS);
  const { numbers: shares } = words;
  for (let node = 0, at = 0; node < nodes.count; node++, at += CONTEXT_WORDS) {
    const first = (nodes.passage.from + nodes.mentionOf[node]) * CONTEXT_WORDS;
    words.count = 0;
    for (let w = first; w < first + CONTEXT_WORDS; w++) if (context[w] !== 0) words.add(context[w], 1);
    if (attends) words.compare(entityVectors, entities[nodes.placeOf[node]] * dim);
    let sum = 0;
    for (let i = 0; i < words.count; i++) sum += Math.max(0, shares[i]);
    for (let w = 0, i = 0; sum > 0 && w < CONTEXT_WORDS; w++) {
      if (context[first + w] !== 0) attention[at + w] = Math.max(0, shares[i++]) / sum;
    }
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
  const matrix = zeros(nodes.count, inputWidth(settings, columns.length, batch.dim));
  writeScalars(matrix, batch, nodes, columns);
  if (!settings.embeddings) return matrix;
  writeCompatibility(matrix, columns.length, batch, nodes, settings, attention);
  if (settings.global)
    writeNeighbourNames(matrix, matrix.columns - 2 * settings.window, batch, nodes, settings.window);
  return matrix;
}

function writeScalars(
  { values, columns: width }: Matrix,
  { features }: Batch,
  nodes: Nodes,
  columns: Int32Array,
): void {
  const readsAll = columns.every((column, i) => column === i);
  for (let node = 0, at = 0; node < nodes.count; node++, at += width) {
    const row = nodes.placeOf[node] * FEATURES.length;
    if (readsAll) values.set(features.subarray(row, row + columns.length), at);
    else for (let i = 0; i < columns.length; i++) values[at + i] = features[row + columns[i]];
  }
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
  const words = new RowList(wordVectors, dim, CONTEXT_WORDS);
  for (let node = 0, at = column; node < nodes.count; node++, at += width) {
    const first = (nodes.passage.from + nodes.mentionOf[node]) * CONTEXT_WORDS;
    const entity = entities[nodes.placeOf[node]] * dim;
    words.count = 0;
    for (let w = 0; w < CONTEXT_WORDS; w++) {
      const share = attention[node * CONTEXT_WORDS + w];
      if (share > 0) words.add(context[first + w], share);
    }
    words.addTo(attended.fill(0), 0);
    const scale = 1 / (Math.sqrt(dotRows(attended, 0, attended, 0, dim)) || 1);
    values[at] = scale * dotRows(entityVectors, entity, attended, 0, dim);
    values[at + 1] = scale * dotRows(senseVectors, entity, attended, 0, dim);
    addRow(values, at + 2, entityVectors, entity, dim);
    if (settings.messages === 'paper') addRow(values, at + 2 + dim, attended, 0, dim, scale);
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
  const names = new RowList(mentionVectors, dim, 2 * window);
  for (let node = 0, at = column; node < nodes.count; node++, at += width) {
    const mention = nodes.mentionOf[node];
    const first = mention * 2 * window;
    names.count = 0;
    for (let w = 0; w < 2 * window; w++) names.add(nodes.passage.from + neighbours[first + w]);
    names.compare(entityVectors, entities[nodes.placeOf[node]] * dim);
    for (let w = 0; w < 2 * window; w++)
      if (neighbours[first + w] !== mention) values[at + w] = names.numbers[w];
  }
}
