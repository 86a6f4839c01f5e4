import type { Entity } from '../linker/types.ts';
import type { Vocabulary } from '../pack/vocabulary.ts';
import type { Span } from '../text/span.ts';
import { rowOf } from '../vectors/vectors.ts';
import { type Batch, CONTEXT_WORDS, type SparseRows } from './batch.ts';
import { describe } from './describe.ts';
import { FEATURES } from './features.ts';
import type { Profile } from './profile.ts';
import type { Retrieval } from './retrieve.ts';
import type { Scope } from './scope.ts';

export interface PreparedMention extends Span {
  /** Its request, and its place among that request's mentions. */
  request: number;
  index: number;
  /** By slot. */
  candidates: Entity[];
  /** The words of `Batch.context`; undefined for padding. */
  context: (Span | undefined)[];
  /** A person has decided it. */
  fixed: boolean;
  /** Why a shard that it needs could not be read. It then has no candidates. */
  failed?: string;
  /** The ids of its entities before pruning. */
  retrieved(): number[];
}

/** A batch, and what each of its mentions stands for. A long request gives several of its documents. */
export interface Prepared {
  batch: Batch;
  mentions: PreparedMention[];
}

/** Numbers things from 1 as they are met. */
class Numbering<T> {
  readonly items: T[] = [];
  readonly numbers = new Map<number | T, number>();

  of(item: T, key: number | T = item): number {
    let number = this.numbers.get(key);
    if (number === undefined) {
      number = this.items.push(item);
      this.numbers.set(key, number);
    }
    return number;
  }

  /** [1 + items, dim] */
  table(dim: number, vectorOf: (item: T) => Float32Array): Float32Array {
    const table = new Float32Array((1 + this.items.length) * dim);
    for (let i = 0; i < this.items.length; i++) table.set(vectorOf(this.items[i]), (i + 1) * dim);
    return table;
  }
}

export function assemble(
  scopes: readonly Scope[],
  retrievals: readonly Retrieval[][],
  slots: number,
  vocabulary: Vocabulary,
): Prepared {
  const { dim } = vocabulary;
  const documentStarts = new Int32Array(scopes.length + 1);
  for (const [d, { section }] of scopes.entries())
    documentStarts[d + 1] = documentStarts[d] + section.mentions.length;
  const count = documentStarts[scopes.length];
  const arrays = {
    counts: new Int32Array(count),
    groups: new Int32Array(count),
    entities: new Int32Array(count * slots),
    features: new Float32Array(count * slots * FEATURES.length),
    context: new Int32Array(count * CONTEXT_WORDS),
    mentionVectors: new Float32Array(count * dim),
  };
  const [profiles, words] = [new Numbering<Profile>(), new Numbering<number>()];
  const mentions: PreparedMention[] = [];

  scopes.forEach((scope, d) => {
    const features = arrays.features.subarray(documentStarts[d] * slots * FEATURES.length);
    const wordRow = (at: number): number => (at >= 0 && scope.rows[at] ? words.of(scope.rows[at]) : 0);
    describe(scope, retrievals[d], features, slots).forEach(({ mention, retrieval, family, around }) => {
      const m = mentions.length;
      const { kept, options, failed } = retrieval;
      arrays.counts[m] = kept.length;
      arrays.groups[m] = documentStarts[d] + family;
      kept.forEach(({ profile }, slot) => {
        arrays.entities[m * slots + slot] = profiles.of(profile, profile.id < 0 ? profile : profile.id);
      });
      for (let i = 0; i < CONTEXT_WORDS; i++)
        arrays.context[m * CONTEXT_WORDS + i] = wordRow(around.context[i]);
      vocabulary.meaning(around.rows, rowOf(arrays.mentionVectors, m, dim));
      mentions.push({
        start: mention.start,
        end: mention.end,
        request: scope.section.request,
        index: mention.index,
        candidates: kept.map(({ profile }) => profile.entity),
        context: around.context.map((at) => (at < 0 ? undefined : scope.words[at])),
        fixed: mention.fixed !== undefined,
        failed,
        retrieved: () => options.map(({ found }) => found.entity),
      });
    });
  });

  const batch: Batch = {
    mentions: count,
    slots,
    dim,
    documentStarts,
    ...arrays,
    entityVectors: profiles.table(dim, (profile) => profile.vector),
    senseVectors: profiles.table(dim, (profile) => profile.sense),
    pageRank: pageRankAmong(profiles),
    wordVectors: words.table(dim, (row) => vocabulary.vector(row)),
  };
  return { batch, mentions };
}

function pageRankAmong({ items, numbers }: Numbering<Profile>): SparseRows {
  // Each row's columns and values in turn, unordered and with repeats.
  const rows: number[][] = Array.from({ length: items.length + 1 }, () => []);
  items.forEach(({ related, ranks }, i) => {
    for (let at = 0; at < related.length; at++) {
      const other = numbers.get(related[at]);
      if (other === undefined || other === i + 1 || ranks[at] === 0) continue;
      rows[i + 1].push(other, ranks[at]);
      rows[other].push(i + 1, ranks[at]);
    }
  });
  // The matrix is symmetric, so dealing each row out to its columns leaves them all in order.
  const ordered: number[][] = rows.map(() => []);
  rows.forEach((row, a) => {
    for (let at = 0; at < row.length; at += 2) {
      const other = ordered[row[at]];
      if (other.length > 0 && other[other.length - 2] === a) other[other.length - 1] += row[at + 1];
      else other.push(a, row[at + 1]);
    }
  });
  const starts = new Int32Array(rows.length + 1);
  for (let a = 0; a < rows.length; a++) starts[a + 1] = starts[a] + ordered[a].length / 2;
  const columns = new Int32Array(starts[rows.length]);
  const values = new Float32Array(columns.length);
  ordered.forEach((row, a) => {
    for (let at = 0; at < row.length; at += 2) {
      columns[starts[a] + at / 2] = row[at];
      values[starts[a] + at / 2] = row[at + 1];
    }
  });
  return { starts, columns, values };
}
