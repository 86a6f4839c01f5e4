import { VIEWS_PER_LINK } from '../../src/pack/records.ts';
import type { Database } from '../database.ts';
import { findDuplicates } from './duplicates.ts';
import { gatherTitles, resolveRedirects } from './titles.ts';

/** A title that only links vouch for has, as a rule, a fraction of a listed one's readers. */
const UNLISTED_VIEWS = 0.2;

/**
 * Makes `entities`, numbered in the pack's order (one that is not `attested` is known from annotations
 * alone); `known_as`, which leads every title, redirect and duplicate to its entity; and `anchors`, the
 * links of each name and entity.
 */
export async function gatherEntities(database: Database, most?: number): Promise<void> {
  await resolveRedirects(database);
  await gatherTitles(database);
  await findDuplicates(database);
  await numberEntities(database, most);
  await database.table(
    'known_as',
    `WITH direct AS (
       SELECT title, entity, false AS redirect FROM entities
       UNION ALL SELECT d.title, entity, true FROM duplicates d JOIN entities e ON d.target = e.title)
     FROM direct UNION ALL SELECT r.title, entity, true FROM redirects r JOIN direct d ON r.target = d.title`,
  );
  await database.table(
    'anchors',
    `SELECT key, entity, sum(links)::INT AS links, sum(lower)::INT AS lower
     FROM linked_titles JOIN known_as USING (title) WHERE key <> '' GROUP BY ALL`,
  );
}

async function numberEntities(database: Database, most?: number): Promise<void> {
  await database.table(
    'entities',
    `WITH merged AS (
       SELECT coalesce(target, title) AS title, sum(links)::INT AS links, sum(lower)::INT AS lower
       FROM titles LEFT JOIN duplicates USING (title) GROUP BY ALL),
     counted AS (
       SELECT title, key, listed, views, m.links, m.lower, floor(log2(1 + m.links)) AS band,
         -- A lone link to an unlisted title is mostly a slip, unless it spells out a name.
         listed OR m.links > 1 OR (m.lower = 0 AND key = bare AND contains(key, ' ')
           AND (key, title) IN (SELECT (key, title) FROM linked_titles)) AS attested
       FROM merged m JOIN titles USING (title)
       WHERE attested OR title IN (SELECT title FROM annotated_names)),
     usual AS (SELECT band, median(views) AS views FROM counted WHERE views >= 0 GROUP BY band),
     kept AS (
       SELECT title, key, listed, attested, links, lower, c.views < 0 AS estimated, round(CASE WHEN c.views >= 0 THEN c.views
         ELSE coalesce(u.views, 0) * CASE WHEN listed THEN 1 ELSE ${UNLISTED_VIEWS} END END) AS monthly
       FROM counted c ASOF LEFT JOIN usual u ON c.band >= u.band
       ${most ? `ORDER BY monthly + ${VIEWS_PER_LINK} * links DESC, title LIMIT ${most}` : ''})
     SELECT (row_number() OVER (ORDER BY key, title) - 1)::INT AS entity, * EXCLUDE monthly, monthly::BIGINT AS views
     FROM kept ORDER BY entity`,
  );
}
