import { expectedLinks } from '../../src/pack/expected-links.ts';
import { fameOf, KINDS, kindOf, type NameEntry, type NameRecord, Source } from '../../src/pack/records.ts';
import { loadArray } from '../arrays.ts';
import type { Database } from '../database.ts';
import type { Work } from '../work.ts';

const MOST_ENTRIES = 36;
/** Past the first few, an entry with less than this share of the name's expected links is not worth its bytes. */
const LEAST_SHARE = 0.0002;
const SURE_ENTRIES = 10;
const SURE_TEAMS = 12;
/** Shorter lists are fetched whole, so their entries need no topic. */
const UNPRUNED = 3;
/** Titles and redirects are how an entity is found by its id, so none is ever left out. */
const IDENTIFYING = Source.title | Source.redirect;

export interface RankedName extends NameRecord {
  /** How often texts are expected to use the name. */
  demand: number;
  /** Whether the entities' titles alone give the same entries. */
  implied: boolean;
}

/** Each name with its best entries, in key order. */
export async function* rankedNames(work: Work, database: Database): AsyncGenerator<RankedName[]> {
  const topics = loadArray(work, 'topics', Uint8Array);
  const query = `SELECT n.key, entity, n.links, gold, sources, flags, views, e.links
    FROM names n JOIN entities e USING (entity) JOIN flags USING (entity) ORDER BY n.key, entity`;
  let name: NameRecord | undefined;
  for await (const rows of database.rows(query)) {
    const ranked: RankedName[] = [];
    for (const [key, entity, links, gold, sources, flags, views, allLinks] of rows) {
      if (name && name.key !== key) ranked.push(rank(name));
      if (name?.key !== key) name = { key, entries: [] };
      name.entries.push({
        entity: Number(entity),
        links: Number(links),
        gold: Number(gold),
        sources: Number(sources) | kindOf(Number(flags)),
        fame: fameOf({ views: Number(views), links: Number(allLinks) }),
        topic: topics[Number(entity)],
      });
    }
    yield ranked;
  }
  if (name) yield [rank(name)];
}

/**
 * Annotated names never decide which entries stay, and an entry that only they keep carries nothing else.
 * Training can then take a document's own names out again, and see the pack as if built without it.
 */
function rank({ key, entries }: NameRecord): RankedName {
  const demand = entries.reduce((sum, entry) => sum + expectedLinks(entry), 0);
  entries.sort((a, b) => expectedLinks(b) - expectedLinks(a));
  const kept: NameEntry[] = [];
  let teams = 0;
  for (const [place, entry] of entries.entries()) {
    // A famous place's own links would crowd out its teams.
    const isTeam = entry.sources & Source.team && teams++ < SURE_TEAMS;
    const isLikely =
      place < SURE_ENTRIES || (place < MOST_ENTRIES && expectedLinks(entry) >= LEAST_SHARE * demand);
    if (isLikely || isTeam || entry.sources & IDENTIFYING) kept.push(entry);
    // An entry with no weight at all hides a title that only annotations vouch for.
    else if (entry.gold > 0 || expectedLinks(entry) === 0)
      kept.push({ ...entry, links: 0, sources: entry.sources & KINDS });
  }
  const isTitle = (entry: NameEntry): boolean =>
    (entry.sources & ~KINDS) === Source.title && entry.gold === 0;
  if (kept.length <= UNPRUNED) for (const entry of kept) entry.topic = 0;
  return { key, entries: kept, demand, implied: kept.every(isTitle) };
}
