import { append, heaviest, tally } from '../maps.ts';
import type { Dictionary } from '../mentions/gazetteer.ts';
import {
  type EntityRecord,
  Flag,
  fameOf,
  idKey,
  KINDS,
  kindOf,
  type NameEntry,
  type NameRecord,
  Source,
  VIEWS_PER_LINK,
} from '../pack/records.ts';
import { TOPICS, type Vocabulary } from '../pack/vocabulary.ts';
import { fold } from '../text/fold.ts';
import { words } from '../text/tokens.ts';
import { addScaled, nearest, normalise } from '../vectors/vectors.ts';
import type { OwnEntity } from './entities.ts';
import { kindFlagOf } from './kinds.ts';
import { keysOf } from './names.ts';

/** The models know popularity as page views. The file's median entity counts as an article with this many. */
const MEDIAN_VIEWS = 4000;
const FEWEST_VIEWS = 100;
const MOST_VIEWS = 1_000_000;
/** The share of an entity's links that each kind of name is credited with. */
const LINK_SHARES: [sources: number, share: number][] = [
  [Source.title, 0.6],
  [Source.alias | Source.bare, 0.3],
];
const LABEL_CHARACTERS = 90;
const DESCRIBING_CHARACTERS = 2000;
const MOST_TERMS = 12;
const MOST_RELATED = 16;
const MOST_ENTRIES = 100;
/** Longer lists are pruned before their entities are read, and need topics for that. */
const FEW_ENTRIES = 8;
/** How much the names of related entities count in a vector, beside the entity's own words. */
const RELATED_SHARE = 0.3;
/** The chance that PageRank's walk goes on. */
const DAMPING = 0.85;

/** Gives a user's entities what the models expect of any entity, from their words and relations alone. */
export class OwnKnowledge {
  /** In the pack's order. */
  readonly entities: OwnEntity[];
  /** Page views, by entity. */
  readonly views: number[];
  private readonly flags: number[];
  private readonly nameRows: number[][];
  /** Relations hold both ways. */
  private readonly neighbours: number[][];
  private readonly meanNeighbours: number;
  /** [TOPICS, dim] */
  private readonly topics: Float32Array;

  constructor(
    entities: readonly OwnEntity[],
    private readonly vocabulary: Vocabulary,
    gazetteer?: Dictionary,
  ) {
    this.entities = entities
      .map((entity) => ({ key: fold(entity.name), entity }))
      .sort((a, b) => compare(a.key, b.key) || compare(a.entity.id, b.entity.id))
      .map(({ entity }) => entity);
    this.flags = this.entities.map(({ name }) => Flag.listed | Flag.article | kindFlagOf(name, gazetteer));
    this.nameRows = this.entities.map(({ name }) => this.contentRows(name));
    this.views = viewsOf(this.entities);
    this.neighbours = neighboursOf(this.entities, this.views);
    this.meanNeighbours = this.neighbours.reduce((sum, { length }) => sum + length, 0) / entities.length;
    this.topics = new Float32Array(TOPICS * vocabulary.dim);
    for (let at = 0; at < TOPICS; at++) this.topics.set(vocabulary.topicVector(at + 1), at * vocabulary.dim);
  }

  record(index: number): EntityRecord {
    const { id, name, description } = this.entities[index];
    const neighbours = this.neighbours[index];
    const related = neighbours.slice(0, MOST_RELATED);
    const { rows, vector } = this.meaning(index);
    // In a graph whose edges hold both ways, PageRank is close to proportional to degree.
    const degree = this.meanNeighbours > 0 ? neighbours.length / this.meanNeighbours : 1;
    return {
      title: name,
      id,
      label: labelOf(description),
      qid: '',
      flags: this.flags[index],
      ...this.counts(index),
      titleLinks: this.linksBy(index, Source.title),
      pageRank: 10 * (1 - DAMPING + DAMPING * degree),
      vector: vector && this.vocabulary.quantiser.encode(vector),
      related: related.map((entity) => ({ entity, weight: ((1 - DAMPING) * DAMPING) / related.length })),
      terms: this.termsOf(rows),
    };
  }

  /** Every name and id, in order of key. */
  names(): NameRecord[] {
    const lists = new Map<string, NameEntry[]>();
    this.entities.forEach((entity, index) => {
      const fame = fameOf(this.counts(index));
      for (const [key, sources] of keysOf(entity).set(idKey(entity.id), 0)) {
        const entry = {
          entity: index,
          links: this.linksBy(index, sources),
          gold: 0,
          sources: sources | kindOf(this.flags[index]),
          fame,
          topic: 0,
        };
        append(lists, key, entry);
      }
    });
    return [...lists.keys()].sort().flatMap((key) => {
      const entries = lists.get(key) as NameEntry[];
      // A title is found without a record.
      if (
        entries.length <= FEW_ENTRIES &&
        entries.every(({ sources }) => (sources & ~KINDS) === Source.title)
      )
        return [];
      entries.sort((a, b) => b.links - a.links || b.fame - a.fame);
      const kept = entries.slice(0, MOST_ENTRIES);
      if (kept.length > FEW_ENTRIES) for (const entry of kept) entry.topic = this.topicOf(entry.entity);
      return { key, entries: kept };
    });
  }

  /** The entity's own content words, and a unit vector unless none of its words is known. */
  private meaning(index: number): { rows: number[]; vector?: Float32Array } {
    const description = this.entities[index].description.slice(0, DESCRIBING_CHARACTERS);
    const rows = [...this.contentRows(description), ...this.nameRows[index]];
    const around = this.neighbours[index].slice(0, MOST_RELATED).flatMap((other) => this.nameRows[other]);
    if (rows.length + around.length === 0) return { rows };
    const vector = this.vocabulary.meaning(rows);
    addScaled(vector, this.vocabulary.meaning(around), RELATED_SHARE);
    return { rows, vector: normalise(vector) };
  }

  private topicOf(index: number): number {
    const { vector } = this.meaning(index);
    return vector ? 1 + nearest(this.topics, this.vocabulary.dim, vector) : 0;
  }

  private counts(index: number): { views: number; links: number } {
    return { views: this.views[index], links: Math.round(this.views[index] / VIEWS_PER_LINK) };
  }

  private linksBy(index: number, sources: number): number {
    const share = LINK_SHARES.find(([bits]) => sources & bits)?.[1] ?? 0;
    return Math.ceil(share * this.counts(index).links);
  }

  private contentRows(text: string): number[] {
    return words(text)
      .map(({ key }) => this.vocabulary.row(key))
      .filter((row) => this.vocabulary.isContent(row));
  }

  private termsOf(rows: number[]): number[] {
    const weights = new Map<number, number>();
    for (const row of rows) {
      const stem = this.vocabulary.stem(row);
      tally(weights, stem, this.vocabulary.idf(stem));
    }
    return heaviest(weights, MOST_TERMS);
  }
}

function compare(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

function viewsOf(entities: readonly OwnEntity[]): number[] {
  const given = Float64Array.from(entities.flatMap(({ popularity }) => popularity || [])).sort();
  const median = given[given.length >> 1] ?? 1;
  return entities.map(({ popularity = median }) =>
    Math.min(MOST_VIEWS, FEWEST_VIEWS + (MEDIAN_VIEWS * popularity) / median),
  );
}

/** The most popular first. */
function neighboursOf(entities: readonly OwnEntity[], views: number[]): number[][] {
  const indices = new Map(entities.map(({ id }, index) => [id, index]));
  const neighbours = entities.map((): number[] => []);
  entities.forEach(({ related }, index) => {
    for (const id of related) {
      const other = indices.get(id) as number;
      neighbours[index].push(other);
      neighbours[other].push(index);
    }
  });
  return neighbours.map((list) => [...new Set(list)].sort((a, b) => views[b] - views[a] || a - b));
}

function labelOf(description: string): string {
  if (description.length <= LABEL_CHARACTERS) return description;
  const space = description.lastIndexOf(' ', LABEL_CHARACTERS);
  const cut = description.slice(0, space > 0 ? space : LABEL_CHARACTERS);
  return `${cut.replace(/[,;:.\ud800-\udbff]$/, '')}…`;
}
