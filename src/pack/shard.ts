import { bisect } from '../text/bisect.ts';
import { fold } from '../text/fold.ts';
import { Columns } from './columns.ts';
import { isKeyBefore, isTitleBefore } from './key-order.ts';
import { type EntityRecord, type NameEntry, titleEntry } from './records.ts';
import {
  BLOCK,
  COARSE,
  COLUMNS,
  COUNT,
  type ColumnName,
  fromPlanes,
  INDEX_BYTES,
  MAX_ENTITIES,
  WEIGHT,
} from './shard-layout.ts';
import { Strings } from './strings.ts';

/** Finds a row's list among lists that lie end to end, from the column of their lengths. */
class Lists {
  /** Where the lists of each block of rows start. They are found as far as they are asked for. */
  private readonly blocks: number[] = [0];

  constructor(private readonly lengths: Uint8Array) {}

  start(row: number): number {
    const { blocks } = this;
    const block = (row / BLOCK) | 0;
    for (let last = blocks.length - 1; last < block; last++) blocks.push(this.past(last, (last + 1) * BLOCK));
    return this.past(block, row);
  }

  read<T>(row: number, item: (at: number) => T): T[] {
    const items: T[] = [];
    const length = this.lengths[row];
    for (let at = length && this.start(row); items.length < length; at++) items.push(item(at));
    return items;
  }

  private past(block: number, end: number): number {
    let at = this.blocks[block];
    for (let row = block * BLOCK; row < end; row++) at += this.lengths[row];
    return at;
  }
}

/** Reads one shard in place. Rows count from 0 within the shard. */
export class Shard {
  readonly entityCount: number;
  readonly nameCount: number;
  /** Ordered by their folded form. */
  readonly titles: Strings;
  /** Ordered. */
  readonly keys: Strings;
  private readonly columns: Record<ColumnName, Uint8Array>;
  private readonly texts: Record<'ids' | 'labels' | 'qids', Strings>;
  private readonly lists: Record<'vectors' | 'related' | 'terms' | 'entries', Lists>;
  private vectorWidth = 0;

  constructor(
    file: Uint8Array,
    private readonly firstEntity = 0,
  ) {
    const read = new Columns(file);
    const columns = Object.fromEntries(COLUMNS.map((name, i) => [name, read.bytes(i)])) as Shard['columns'];
    const [entities, names] = new Int32Array(read.buffer(COLUMNS.indexOf('counts')));
    this.entityCount = entities;
    this.nameCount = names;
    this.columns = columns;
    this.titles = new Strings(columns.titles, entities);
    this.keys = new Strings(columns.keys, names);
    this.texts = {
      ids: new Strings(columns.ids, entities),
      labels: new Strings(columns.labels, entities),
      qids: new Strings(columns.qids, entities),
    };
    this.lists = {
      vectors: new Lists(columns.vectorCounts),
      related: new Lists(columns.relatedCounts),
      terms: new Lists(columns.termCounts),
      entries: new Lists(columns.entryCounts),
    };
  }

  /** The index in the pack of the entity in a row. */
  indexAt(row: number): number {
    const { indices } = this.columns;
    return indices.length > 0 ? fromPlanes(indices, INDEX_BYTES, row) : this.firstEntity + row;
  }

  /** -1 where the entity is not in this shard. */
  rowOf(index: number): number {
    const row = bisect(this.entityCount, (at) => this.indexAt(at) < index);
    return row < this.entityCount && this.indexAt(row) === index ? row : -1;
  }

  /** The row of the first entity whose folded title is not before the key. */
  titleRow(key: string): number {
    return this.titles.search(key, isTitleBefore);
  }

  /** The row of the first name that is not before the key. */
  nameRow(key: string): number {
    return this.keys.search(key, isKeyBefore);
  }

  /** The entries of the key's name record, if it has one. */
  listed(key: string): NameEntry[] | undefined {
    const row = this.nameRow(key);
    return row < this.nameCount && this.keys.get(row) === key ? this.entries(row) : undefined;
  }

  /** The key's name record, and the entities whose title folds to it. */
  lookup(key: string): NameEntry[] {
    const entries = this.listed(key) ?? [];
    for (let row = this.titleRow(key); row < this.entityCount && fold(this.titles.get(row)) === key; row++) {
      const index = this.indexAt(row);
      if (!entries.some((entry) => entry.entity === index)) entries.push(this.titleEntry(row));
    }
    return entries;
  }

  titleEntry(row: number): NameEntry {
    return titleEntry(this.indexAt(row), this.counts(row));
  }

  entries(nameRow: number): NameEntry[] {
    const { columns } = this;
    return this.lists.entries.read(nameRow, (at) => ({
      entity: (this.firstEntity + fromPlanes(columns.entryEntities, INDEX_BYTES, at)) & (MAX_ENTITIES - 1),
      links: COUNT.decode(columns.entryLinks[at]),
      gold: columns.entryGold[at],
      sources: fromPlanes(columns.entrySources, 2, at),
      fame: columns.entryFame[at],
      topic: columns.entryTopics[at],
    }));
  }

  entity(row: number): EntityRecord {
    const { columns, texts, lists } = this;
    const [vector, sense] = lists.vectors.read(row, (at) => {
      this.vectorWidth ||= (columns.vectors.length / lists.vectors.start(this.entityCount)) | 0;
      return columns.vectors.subarray(at * this.vectorWidth, (at + 1) * this.vectorWidth);
    });
    const { flags, views, links, titleLinks, topic } = this.counts(row);
    return {
      title: this.titles.get(row),
      id: texts.ids.get(row),
      label: texts.labels.get(row),
      qid: texts.qids.get(row),
      flags,
      views,
      links,
      titleLinks,
      pageRank: COARSE.decode(columns.pageRank[row]),
      topic,
      vector,
      sense,
      related: lists.related.read(row, (at) => ({
        entity: fromPlanes(columns.related, INDEX_BYTES, at),
        weight: WEIGHT.decode(columns.relatedWeights[at]),
      })),
      terms: lists.terms.read(row, (at) => fromPlanes(columns.terms, 2, at)),
    };
  }

  private counts(row: number): Pick<EntityRecord, 'flags' | 'views' | 'links' | 'titleLinks' | 'topic'> {
    const { columns } = this;
    return {
      flags: columns.flags[row],
      views: COARSE.decode(columns.views[row]),
      links: COUNT.decode(columns.links[row]),
      titleLinks: COUNT.decode(columns.titleLinks[row]),
      topic: columns.topics[row],
    };
  }
}
