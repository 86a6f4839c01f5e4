import type { Entity } from '../linker/types.ts';
import type { Vocabulary } from '../pack/vocabulary.ts';
import type { Span } from '../text/span.ts';
import { type Batch, CONTEXT_WORDS, type SparseRows } from './batch.ts';
import { describe } from './describe.ts';
import { FEATURES } from './features.ts';
import type { Profile } from './profile.ts';
import type { Shortlist } from './prune.ts';
import type { Scope } from './scope.ts';

const ADJACENT_WORDS = 4;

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
    for (const [i, item] of this.items.entries()) table.set(vectorOf(item), (i + 1) * dim);
    return table;
  }
}

export function assemble(
  scopes: readonly Scope[],
  shortlists: readonly Shortlist[][],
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
    adjacent: new Int32Array(count * ADJACENT_WORDS),
    mentionVectors: new Float32Array(count * dim),
  };
  const [profiles, words] = [new Numbering<Profile>(), new Numbering<number>()];
  const mentions: PreparedMention[] = [];

  for (const [d, scope] of scopes.entries()) {
    const features = arrays.features.subarray(documentStarts[d] * slots * FEATURES.length);
    const wordRow = (at: number): number => (scope.rows[at] ? words.of(scope.rows[at]) : 0);
    for (const { mention, shortlist, family, around } of describe(scope, shortlists[d], features, slots)) {
      const m = mentions.length;
      const { kept, options, failed } = shortlist;
      arrays.counts[m] = kept.length;
      arrays.groups[m] = documentStarts[d] + family;
      for (const [slot, { profile }] of kept.entries()) {
        arrays.entities[m * slots + slot] = profiles.of(profile, profile.id < 0 ? profile : profile.id);
      }
      arrays.context.set(around.context.map(wordRow), m * CONTEXT_WORDS);
      arrays.adjacent.set(around.adjacent.map(wordRow), m * ADJACENT_WORDS);
      arrays.mentionVectors.set(vocabulary.meaning(around.rows), m * dim);
      mentions.push({
        start: mention.start,
        end: mention.end,
        request: scope.section.request,
        index: mention.index,
        candidates: kept.map(({ profile }) => profile.entity),
        context: around.context.map((at) => scope.words[at]),
        fixed: mention.fixed !== undefined,
        failed,
        retrieved: () => options.map(({ found }) => found.entity),
      });
    }
  }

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
  const rows: (Map<number, number> | undefined)[] = new Array(items.length + 1);
  const add = (a: number, b: number, weight: number): void => {
    rows[a] ??= new Map();
    rows[a].set(b, weight + (rows[a].get(b) ?? 0));
  };
  for (const [i, { record }] of items.entries()) {
    for (const { entity, weight } of record.related) {
      const other = numbers.get(entity);
      if (other === undefined || other === i + 1 || weight === 0) continue;
      add(i + 1, other, weight);
      add(other, i + 1, weight);
    }
  }
  const starts = new Int32Array(rows.length + 1);
  for (let a = 0; a < rows.length; a++) starts[a + 1] = starts[a] + (rows[a]?.size ?? 0);
  const columns = new Int32Array(starts[rows.length]);
  const values = new Float32Array(columns.length);
  for (const [a, row] of rows.entries()) {
    if (!row) continue;
    columns.set(
      [...row.keys()].sort((x, y) => x - y),
      starts[a],
    );
    for (let at = starts[a]; at < starts[a + 1]; at++) values[at] = row.get(columns[at]) as number;
  }
  return { starts, columns, values };
}
