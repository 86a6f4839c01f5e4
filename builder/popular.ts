import type { Database } from './database.ts';
import { type RankedName, rankedNames } from './names/name-records.ts';
import { detached } from './rows.ts';
import { Shortlist } from './shortlist.ts';
import type { Work } from './work.ts';

/** About 3.7 MB, which leaves the core under 8. */
const MOST_ENTITIES = 54_000;
const CONSIDERED = 90_000;

interface Contender {
  key: string;
  entities: number[];
  score: number;
}

/** The names that the core answers by itself: those most used for the entities that they bring. */
export async function choosePopular(
  work: Work,
  database: Database,
): Promise<{ keys: Set<string>; entities: Set<number> }> {
  const contenders = new Shortlist<Contender>(CONSIDERED);
  for await (const names of rankedNames(work, database)) {
    for (const name of names) {
      const score = worthOf(name);
      if (!contenders.admits(score)) continue;
      contenders.add({ key: detached(name.key), entities: name.entries.map((entry) => entry.entity), score });
    }
  }
  const popular = { keys: new Set<string>(), entities: new Set<number>() };
  for (const { key, entities } of contenders.best()) {
    const added = entities.filter((entity) => !popular.entities.has(entity));
    if (popular.entities.size + added.length > MOST_ENTITIES) continue;
    popular.keys.add(key);
    for (const entity of added) popular.entities.add(entity);
  }
  return popular;
}

function worthOf({ key, entries, demand }: RankedName): number {
  // Ids, years and days of the month are linked far more often than texts name them.
  if (/^[=\d]|^[a-z]+ \d+$/.test(key)) return 0;
  return demand / Math.sqrt(entries.length);
}
