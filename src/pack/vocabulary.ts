import { RowList } from '../vectors/rows.ts';
import { normalise, rowOf } from '../vectors/vectors.ts';
import { bytesOf, Columns, packColumns } from './columns.ts';
import { Quantiser } from './quantiser.ts';
import { fromPlanes, toPlanes } from './shard-layout.ts';

/** Rows take two bytes, and row 0 stands for every unknown word. */
export const MAX_WORDS = 2 ** 16 - 1;
/** Topics take a byte, and topic 0 stands for none. */
export const TOPICS = 255;
const SUMMED_ROWS = 32;
const IDF_STEP = 1 / 8;
/** Words commoner than this carry no topic. */
export const CONTENT_IDF = 3.7;

export interface WordRecord {
  key: string;
  codes: Uint8Array;
  idf: number;
  /** The row of the commonest word with the same stem. */
  stem: number;
  topic: number;
}

/** @param words By falling frequency; the first takes row 1. */
export function encodeVocabulary(
  words: readonly WordRecord[],
  quantiser: Quantiser,
  topics: Float32Array,
): Uint8Array {
  const codes = new Uint8Array(words.length * quantiser.width);
  for (const [i, word] of words.entries()) codes.set(word.codes, i * quantiser.width);
  return packColumns([
    new TextEncoder().encode(words.map((word) => word.key).join('\n')),
    codes,
    Uint8Array.from(words, (word) => Math.round(word.idf / IDF_STEP)),
    toPlanes(
      words.map((word, i) => (word.stem === i + 1 ? 0 : word.stem)),
      2,
    ),
    Uint8Array.from(words, (word) => word.topic),
    bytesOf(quantiser.codebook),
    bytesOf(topics),
  ]);
}

/** The pack's words, and the vector space that they share with its entities. */
export class Vocabulary {
  readonly quantiser: Quantiser;
  readonly dim: number;
  /** By row. */
  readonly keys: string[];
  private readonly rows = new Map<string, number>();
  /** The rows of each stem that has several. It is filled when first needed. */
  private readonly families = new Map<number, number[]>();
  private readonly codes: Uint8Array;
  private readonly idfs: Uint8Array;
  private readonly stems: Uint8Array;

  private readonly topics: Float32Array[];
  /** [rows, dim] A row is decoded when it is first used. */
  private readonly vectors: Float32Array;
  private readonly decoded: Uint8Array;
  private readonly summed: RowList;

  constructor(file: Uint8Array) {
    const columns = new Columns(file);
    this.keys = ['', ...columns.text(0).split('\n')];
    for (let row = 1; row < this.keys.length; row++) this.rows.set(this.keys[row], row);
    this.codes = columns.bytes(1);
    this.idfs = columns.bytes(2);
    this.stems = columns.bytes(3);

    this.quantiser = new Quantiser(new Float32Array(columns.buffer(5)));
    this.dim = this.quantiser.dim;
    const topics = new Float32Array(columns.buffer(6));
    const zero = new Float32Array(this.dim);
    this.topics = [zero, ...Array.from({ length: TOPICS }, (_, i) => rowOf(topics, i, this.dim))];
    this.vectors = new Float32Array(this.keys.length * this.dim);
    this.summed = new RowList(this.vectors, this.dim, SUMMED_ROWS);
    this.decoded = new Uint8Array(this.keys.length).fill(1, 0, 1);
  }

  /** 0 for an unknown word. Rows are in order of falling frequency. */
  row(key: string): number {
    return this.rows.get(key) ?? 0;
  }

  vector(row: number): Float32Array {
    this.decode(row);
    return rowOf(this.vectors, row, this.dim);
  }

  idf(row: number): number {
    return row === 0 ? 0 : this.idfs[row - 1] * IDF_STEP;
  }

  isContent(row: number): boolean {
    return this.idf(row) >= CONTENT_IDF;
  }

  stem(row: number): number {
    return row === 0 ? 0 : fromPlanes(this.stems, 2, row - 1) || row;
  }

  /** The words that share a word's stem, commonest first. */
  withStemOf(key: string): string[] {
    if (this.families.size === 0) {
      for (let row = 1; row < this.keys.length; row++) {
        const stem = this.stem(row);
        if (stem !== row) this.families.set(stem, [...(this.families.get(stem) ?? [stem]), row]);
      }
    }
    return (this.families.get(this.stem(this.row(key))) ?? []).map((row) => this.keys[row]);
  }

  topicVector(topic: number): Float32Array {
    return this.topics[topic];
  }

  /** The unit vector of some words, the rarer ones counting for more. `sum` starts as zeros. */
  meaning(rows: readonly number[], sum: Float32Array = new Float32Array(this.dim)): Float32Array {
    const { summed } = this;
    for (let i = 0; i < rows.length; i++) {
      if (rows[i] > 0) summed.add(this.decode(rows[i]), this.idf(rows[i]));
      if (summed.count < SUMMED_ROWS && i < rows.length - 1) continue;
      summed.addTo(sum, 0);
      summed.count = 0;
    }
    return normalise(sum);
  }

  private decode(row: number): number {
    if (this.decoded[row]) return row;
    const { width } = this.quantiser;
    this.decoded[row] = 1;
    this.quantiser.decode(
      this.codes.subarray((row - 1) * width, row * width),
      rowOf(this.vectors, row, this.dim),
    );
    return row;
  }
}
