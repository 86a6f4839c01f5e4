import { bisect } from '../text/bisect.ts';
import { fold } from '../text/fold.ts';
import { Columns } from './columns.ts';
import { type EntityRecord, type NameEntry, titleEntry } from './records.ts';
import {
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

/** Reads one shard, inflating each column when it is first used. Rows count from 0 within the shard. */
export class Shard {
  readonly entityCount: number;
  readonly nameCount: number;
  private readonly columns: Columns;
  private readonly inflated = new Map<ColumnName, Uint8Array>();
  private readonly tables = new Map<ColumnName, Strings>();
  private readonly sums = new Map<ColumnName, Uint32Array>();

  constructor(
    file: Uint8Array,
    private readonly firstEntity = 0,
  ) {
    this.columns = new Columns(file);
    [this.entityCount, this.nameCount] = new Uint32Array(this.columns.buffer(COLUMNS.indexOf('counts')));
  }

  /** Ordered by their folded form. */
  get titles(): Strings {
    return this.strings('titles', this.entityCount);
  }

  /** Ordered. */
  get keys(): Strings {
    return this.strings('keys', this.nameCount);
  }

  /** The index in the pack of the entity in a row. */
  indexAt(row: number): number {
    const indices = this.bytes('indices');
    return indices.length > 0 ? fromPlanes(indices, INDEX_BYTES, row) : this.firstEntity + row;
  }

  /** -1 where the entity is not in this shard. */
  rowOf(index: number): number {
    const row = bisect(this.entityCount, (at) => this.indexAt(at) < index);
    return row < this.entityCount && this.indexAt(row) === index ? row : -1;
  }

  /** The row of the first entity, from a given one on, whose folded title is not before the key. */
  titleRow(key: string, from = 0): number {
    const { titles } = this;
    const isBefore = (row: number): boolean => row < this.entityCount && fold(titles.get(row)) < key;
    return from + (isBefore(from) ? bisect(this.entityCount - from, (at) => isBefore(from + at)) : 0);
  }

  /** The row of the first name that is not before the key. */
  nameRow(key: string): number {
    const { keys } = this;
    return bisect(this.nameCount, (row) => keys.get(row) < key);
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
    return this.list('entryCounts', nameRow, (at) => ({
      entity: (this.firstEntity + fromPlanes(this.bytes('entryEntities'), INDEX_BYTES, at)) % MAX_ENTITIES,
      links: COUNT.decode(this.bytes('entryLinks')[at]),
      gold: this.bytes('entryGold')[at],
      sources: fromPlanes(this.bytes('entrySources'), 2, at),
      fame: this.bytes('entryFame')[at],
      topic: this.bytes('entryTopics')[at],
    }));
  }

  entity(row: number): EntityRecord {
    const [vector, sense] = this.list('vectorCounts', row, (at) => {
      const codes = this.bytes('vectors');
      const width = codes.length / this.starts('vectorCounts')[this.entityCount];
      return codes.slice(at * width, (at + 1) * width);
    });
    const { flags, views, links, titleLinks, topic } = this.counts(row);
    return {
      title: this.titles.get(row),
      id: this.strings('ids', this.entityCount).get(row),
      label: this.strings('labels', this.entityCount).get(row),
      qid: this.strings('qids', this.entityCount).get(row),
      flags,
      views,
      links,
      titleLinks,
      pageRank: COARSE.decode(this.bytes('pageRank')[row]),
      topic,
      vector,
      sense,
      related: this.list('relatedCounts', row, (at) => ({
        entity: fromPlanes(this.bytes('related'), INDEX_BYTES, at),
        weight: WEIGHT.decode(this.bytes('relatedWeights')[at]),
      })),
      terms: this.list('termCounts', row, (at) => fromPlanes(this.bytes('terms'), 2, at)),
    };
  }

  private counts(row: number): Pick<EntityRecord, 'flags' | 'views' | 'links' | 'titleLinks' | 'topic'> {
    return {
      flags: this.bytes('flags')[row],
      views: COARSE.decode(this.bytes('views')[row]),
      links: COUNT.decode(this.bytes('links')[row]),
      titleLinks: COUNT.decode(this.bytes('titleLinks')[row]),
      topic: this.bytes('topics')[row],
    };
  }

  private list<T>(counts: ColumnName, row: number, item: (at: number) => T): T[] {
    const starts = this.starts(counts);
    const items: T[] = [];
    for (let at = starts[row]; at < starts[row + 1]; at++) items.push(item(at));
    return items;
  }

  private inflate(name: ColumnName): Uint8Array {
    return this.columns.bytes(COLUMNS.indexOf(name));
  }

  private bytes(name: ColumnName): Uint8Array {
    return this.inflated.get(name) ?? keep(this.inflated, name, this.inflate(name));
  }

  private strings(name: ColumnName, count: number): Strings {
    return this.tables.get(name) ?? keep(this.tables, name, new Strings(this.inflate(name), count));
  }

  private starts(counts: ColumnName): Uint32Array {
    return this.sums.get(counts) ?? keep(this.sums, counts, runningSums(this.inflate(counts)));
  }
}

function keep<T>(cache: Map<ColumnName, T>, name: ColumnName, value: T): T {
  cache.set(name, value);
  return value;
}

function runningSums(counts: Uint8Array): Uint32Array {
  const sums = new Uint32Array(counts.length + 1);
  for (let i = 0; i < counts.length; i++) sums[i + 1] = sums[i] + counts[i];
  return sums;
}
