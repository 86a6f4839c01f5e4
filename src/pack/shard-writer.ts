import { bytesOf, concatBytes, packColumns } from './columns.ts';
import type { EntityRecord, NameRecord } from './records.ts';
import {
  COARSE,
  COLUMNS,
  COUNT,
  type ColumnName,
  INDEX_BYTES,
  MAX_LIST,
  toPlanes,
  WEIGHT,
} from './shard-layout.ts';
import { packStrings } from './strings.ts';

export interface ShardContents {
  firstEntity: number;
  entities: EntityRecord[];
  /** The entities' indices, where they do not count up from `firstEntity`. */
  indices?: number[];
  names: NameRecord[];
}

function column<T>(items: readonly T[], value: (item: T) => number, width = 1): Uint8Array {
  return toPlanes(items.map(value), width);
}

export function encodeShard({ firstEntity, entities, indices = [], names }: ShardContents): Uint8Array {
  const vectors = entities.map(({ vector, sense }) => (vector ? (sense ? [vector, sense] : [vector]) : []));
  const signatures = entities.map((entity) => entity.related.slice(0, MAX_LIST));
  const terms = entities.map((entity) => entity.terms.slice(0, MAX_LIST));
  const lists = names.map((name) => name.entries.slice(0, MAX_LIST));
  const related = signatures.flat();
  const entries = lists.flat();
  const columns: Record<ColumnName, Uint8Array> = {
    counts: bytesOf(Uint32Array.of(entities.length, names.length)),
    titles: packStrings(entities.map((entity) => entity.title)),
    ids: packStrings(entities.map((entity) => entity.id)),
    labels: packStrings(entities.map((entity) => entity.label)),
    qids: packStrings(entities.map((entity) => entity.qid)),
    flags: column(entities, (entity) => entity.flags),
    views: column(entities, (entity) => COARSE.encode(entity.views)),
    links: column(entities, (entity) => COUNT.encode(entity.links)),
    titleLinks: column(entities, (entity) => COUNT.encode(entity.titleLinks)),
    pageRank: column(entities, (entity) => COARSE.encode(entity.pageRank)),
    topics: column(entities, (entity) => entity.topic ?? 0),
    vectorCounts: column(vectors, (list) => list.length),
    relatedCounts: column(signatures, (list) => list.length),
    termCounts: column(terms, (list) => list.length),
    indices: toPlanes(indices, INDEX_BYTES),
    vectors: concatBytes(vectors.flat()),
    related: column(related, (link) => link.entity, INDEX_BYTES),
    relatedWeights: column(related, (link) => WEIGHT.encode(link.weight)),
    terms: toPlanes(terms.flat(), 2),
    keys: packStrings(names.map((name) => name.key)),
    entryCounts: column(lists, (list) => list.length),
    entryEntities: column(entries, (entry) => entry.entity - firstEntity, INDEX_BYTES),
    entryLinks: column(entries, (entry) => COUNT.encode(entry.links)),
    // Exact, because training subtracts from it.
    entryGold: column(entries, (entry) => Math.min(255, entry.gold)),
    entrySources: column(entries, (entry) => entry.sources, 2),
    entryFame: column(entries, (entry) => entry.fame),
    entryTopics: column(entries, (entry) => entry.topic),
  };
  return packColumns(COLUMNS.map((name) => columns[name]));
}
