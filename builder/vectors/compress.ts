import { CENTROIDS, partsOf, Quantiser } from '../../src/pack/quantiser.ts';
import { TOPICS } from '../../src/pack/vocabulary.ts';
import { type Random, shuffle } from '../../src/random.ts';
import { isZero, nearest, normalise, rowOf } from '../../src/vectors/vectors.ts';
import { kMeans } from './k-means.ts';

/** Vectors of a table, with room for their codes and topics. The arrays are shared between threads. */
export interface Compressible {
  vectors: Float32Array;
  /** [rows] 1 where a row needs codes. Every row that is not zero gets a topic, if there is room for one. */
  wanted: Uint8Array;
  codes: Uint8Array;
  topics?: Uint8Array;
}

export interface Codebooks {
  parts: Float32Array;
  topics: Float32Array;
}

/** Up to `most` of the wanted vectors, in random order. */
export function sampleOf(
  { vectors, wanted }: Compressible,
  dim: number,
  most: number,
  random: Random,
): Float32Array[] {
  const rows: number[] = [];
  for (const [row, want] of wanted.entries()) if (want) rows.push(row);
  return shuffle(rows, random)
    .slice(0, most)
    .map((row) => rowOf(vectors, row, dim));
}

export function learnParts(sample: Float32Array[], dim: number): Float32Array {
  const codebook = new Float32Array(CENTROIDS * dim);
  for (const { offset, width } of partsOf(dim)) {
    codebook.set(kMeans(columnsOf(sample, offset, width), width, CENTROIDS), offset * CENTROIDS);
  }
  return codebook;
}

export function learnTopics(sample: Float32Array[], dim: number): Float32Array {
  const topics = kMeans(columnsOf(sample, 0, dim), dim, TOPICS);
  for (let topic = 0; topic < TOPICS; topic++) normalise(rowOf(topics, topic, dim));
  return topics;
}

function columnsOf(sample: Float32Array[], offset: number, width: number): Float32Array {
  const table = new Float32Array(sample.length * width);
  for (const [i, vector] of sample.entries()) table.set(vector.subarray(offset, offset + width), i * width);
  return table;
}

/** One thread's share: every `step`th row from `first`. */
export function compressRows(table: Compressible, codebooks: Codebooks, first: number, step: number): void {
  const quantiser = new Quantiser(codebooks.parts);
  const { dim, width } = quantiser;
  for (let row = first; row < table.wanted.length; row += step) {
    const vector = rowOf(table.vectors, row, dim);
    if (table.wanted[row]) table.codes.set(quantiser.encode(vector), row * width);
    if (table.topics && !isZero(vector)) table.topics[row] = 1 + nearest(codebooks.topics, dim, vector);
  }
}
