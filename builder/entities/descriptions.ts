import type { Database } from '../database.ts';

/** Makes `descriptions`: what the catalogue and the pages say of each entity. */
export async function describeEntities(database: Database): Promise<void> {
  await database.table(
    'descriptions',
    `WITH pages AS (
       SELECT entity, bool_or(kind = 'article') AS article, bool_or(person) AS person,
         arg_min(label, (kind, label)) FILTER (label <> '') AS label, max(bold) AS bold, max(opening) AS opening
       FROM dump_pages JOIN known_as USING (title) WHERE kind <> 'disambiguation' GROUP BY entity),
     catalogued AS (
       SELECT entity, max(label) AS label, max(qid) AS qid, bool_or(place) AS place, max(aliases) AS aliases
       FROM catalogue JOIN entities USING (title) GROUP BY entity)
     SELECT entity, coalesce(nullif(c.label, ''), p.label, '') AS label, coalesce(qid, '') AS qid,
       coalesce(article, false) AS article, coalesce(person, false) AS person, coalesce(place, false) AS place,
       concat_ws('|', aliases, bold) AS aliases, coalesce(opening, '') AS opening
     FROM entities LEFT JOIN pages p USING (entity) LEFT JOIN catalogued c USING (entity)`,
  );
}
