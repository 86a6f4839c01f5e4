/** What is known of an entity, as bits of `EntityRecord.flags`. */
export const Flag = {
  /** The catalogue or an article vouches for it. Other entities are known from links alone. */
  listed: 1,
  article: 2,
  person: 4,
  place: 8,
  /** Mostly linked from lower-case text: a common noun. */
  concept: 16,
  team: 32,
  /** Its page views were unknown, and are estimated from its links. */
  estimated: 64,
} as const;

/** Why a name leads to an entity, besides link counts, as bits of `NameEntry.sources`. */
export const Source = {
  title: 1,
  /** The title without its "(…)" or ", …" part. */
  bare: 2,
  redirect: 4,
  /** A catalogue alias, or a bold name in the article. */
  alias: 8,
  surname: 16,
  leading: 32,
  trailing: 64,
  acronym: 128,
  /** A place's name for its team. */
  team: 256,
  /** Words reordered or left out: "Florida Supreme Court". */
  reworded: 512,
  // The rest repeat the entity's flags, for pruning. See `kindOf`.
  concept: 1024,
  person: 2048,
  place: 4096,
  side: 8192,
  unlisted: 16384,
} as const;

/** The bits of `NameEntry.sources` that tell what the entity is, and not how it is named. */
export const KINDS = Source.concept | Source.person | Source.place | Source.side | Source.unlisted;

export function kindOf(flags: number): number {
  return (
    (flags & Flag.concept && Source.concept) |
    (flags & Flag.person && Source.person) |
    (flags & Flag.place && Source.place) |
    (flags & Flag.team && Source.side) |
    (flags & Flag.listed ? 0 : Source.unlisted)
  );
}

/** Counts are stored on a logarithmic scale: they come back exact below 8, and within a fifth above. */
export interface EntityRecord {
  title: string;
  /** Empty where the title is the id, as in Wikipedia. */
  id: string;
  label: string;
  qid: string;
  flags: number;
  /** Page views in a month. */
  views: number;
  links: number;
  /** Links whose anchor is the title itself. */
  titleLinks: number;
  /** As a multiple of a tenth of the uniform rank. */
  pageRank: number;
  /** The cluster of its vector, which stands in for one that was not worth its bytes. */
  topic?: number;
  /** Quantiser codes. Without them, the topic and the words of the title and label give the vector. */
  vector?: Uint8Array;
  sense?: Uint8Array;
  /** The topic-specific PageRank signature, strongest first. `entity` is an index in the same pack. */
  related: { entity: number; weight: number }[];
  /** Vocabulary rows of the stems with the highest TF-IDF in the article's opening. */
  terms: number[];
}

export interface NameEntry {
  /** The entity's place in the pack, which orders entities by folded title. */
  entity: number;
  /** Links to the entity with this anchor. */
  links: number;
  /** Annotated documents that link this name to the entity. */
  gold: number;
  sources: number;
  /** With `topic`, lets a long list be pruned before any entity is fetched. See `fameOf`. */
  fame: number;
  /** The cluster of the entity's vector, or 0. */
  topic: number;
}

/** A title needs no record to be found. An entry for the entity under its own folded title overrides that. */
export interface NameRecord {
  key: string;
  entries: NameEntry[];
}

/** A link counts as this many page views. */
export const VIEWS_PER_LINK = 40;

/** Popularity in half doublings. */
export function fameOf({ views, links }: { views: number; links: number }): number {
  return Math.round(2 * Math.log2(1 + views + VIEWS_PER_LINK * links));
}

export function titleEntry(
  entity: number,
  record: Pick<EntityRecord, 'flags' | 'views' | 'links' | 'titleLinks' | 'topic'>,
): NameEntry {
  const sources = Source.title | kindOf(record.flags);
  return {
    entity,
    links: record.titleLinks,
    gold: 0,
    sources,
    fame: fameOf(record),
    topic: record.topic ?? 0,
  };
}

/** The key under which a Wikidata id, or an id that is not a title, is found. No folded name has a "=". */
export function idKey(id: string): string {
  return `=${id}`;
}
