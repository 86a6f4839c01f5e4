import { fameOf, idKey, Source } from '../../src/pack/records.ts';
import { fold } from '../../src/text/fold.ts';
import type { Database } from '../database.ts';
import { namesFromTitle } from './rules.ts';

/** An anchor used once is kept only if it is short enough to come again. */
const LONE_ANCHOR =
  "len(string_split(key, ' ')) <= CASE WHEN lower = 0 THEN 3 ELSE 2 END AND NOT regexp_matches(key, '^\\d')";

/** A country's other names ("U.S.", "Irish") reach its best-known teams too. */
const NATIONAL_TEAMS = `SELECT a.key, team.entity
  FROM derived_names d JOIN entities team USING (entity) JOIN entities country ON country.key = d.key
  JOIN anchors a ON a.entity = country.entity
  WHERE d.sources = ${Source.team} AND ends_with(team.key, ' team') AND team.links >= 20
    AND country.links >= 300 AND a.links >= 15`;

/** Makes `names`: each name's evidence for each entity, from every source. */
export async function gatherNames(database: Database): Promise<void> {
  await loadDerivedNames(database);
  await database.table(
    'names',
    `SELECT key, entity, sum(links)::INT AS links, sum(gold)::INT AS gold, bit_or(sources) AS sources FROM (
       SELECT key, entity, links, 0 AS gold, 0 AS sources, links > 1 OR (${LONE_ANCHOR}) AS firm FROM anchors
         WHERE entity IN (SELECT entity FROM entities WHERE attested)
       UNION ALL SELECT key, entity, 0, 0, ${Source.title} * attested::INT, true FROM entities
       UNION ALL SELECT key, entity, 0, 0, sources, true FROM derived_names
       UNION ALL SELECT key, entity, 0, 0, ${Source.team}, true FROM (${NATIONAL_TEAMS})
       UNION ALL SELECT key, entity, 0, count(DISTINCT document), 0, false
         FROM annotated_names JOIN known_as USING (title) GROUP BY ALL)
     WHERE key <> '' GROUP BY ALL HAVING bool_or(firm) OR sum(gold) > 0`,
  );
  await database.save(
    `SELECT key, coalesce(a.links, 0), coalesce(a.lower, 0), (e.key IS NOT NULL)::INT, coalesce(e.views, 0)
     FROM (SELECT key, sum(links) AS links, sum(lower) AS lower FROM anchors GROUP BY key) a
     FULL JOIN (SELECT key, max(views) AS views FROM entities GROUP BY key) e USING (key) ORDER BY key`,
    'name-stats.tsv',
  );
}

async function loadDerivedNames(database: Database): Promise<void> {
  await database.load('derived_names', 'key VARCHAR, entity INT, sources INT', async (write) => {
    const entities = `SELECT entity, title, flags, views, links, aliases, qid
      FROM entities JOIN flags USING (entity) JOIN descriptions USING (entity) WHERE attested`;
    for await (const rows of database.rows(entities)) {
      for (const [entity, title, flags, views, links, aliases, qid] of rows) {
        const fame = fameOf({ views: Number(views), links: Number(links) });
        for (const [key, sources] of namesFromTitle({ title, flags: Number(flags), fame }))
          write(key, entity, sources);
        if (aliases) for (const key of aliases.split('|')) if (key) write(key, entity, Source.alias);
        if (qid) write(idKey(qid), entity, Source.alias);
      }
    }
    for await (const rows of database.rows('SELECT title, entity FROM known_as WHERE redirect')) {
      for (const [title, entity] of rows) write(fold(title), entity, Source.redirect);
    }
  });
}
