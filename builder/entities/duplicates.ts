import type { Database } from '../database.ts';

/** Pairs of a title that only links vouch for (`u`) and a listed one (`l`) that may name the same thing. */
const RULES = {
  spelling: `FROM unlisted u JOIN listed l ON u.squashed = l.squashed
    WHERE (length(u.squashed) >= 8 OR (u.key = l.key AND l.links > 0 AND l.title <> upper(l.title)))
      AND NOT (u.common AND regexp_matches(l.title, '.[A-Z!]'))`,
  plural: `FROM unlisted u JOIN listed l ON u.squashed = l.squashed || 's'
    WHERE (u.common OR (contains(u.key, ' ') AND l.links > 0))`,
  singular: `FROM unlisted u JOIN listed l ON u.squashed || 's' = l.squashed WHERE u.common AND l.links > 0`,
  // Editors who write the title as an anchor nearly always pipe it to one listed title.
  piped: `FROM unlisted u JOIN anchors a ON a.key = u.key JOIN listed l ON l.title = a.title
    WHERE a.links >= 2 AND a.share >= 0.75 AND 4 * a.links >= u.links`,
  // For a much-read title, two such links will do, or one if the title has all the anchor's words.
  renamed: `FROM unlisted u JOIN anchors a ON a.key = u.key JOIN listed l ON l.title = a.title
    WHERE a.share >= 0.75 AND l.views >= 1000 AND l.key = l.bare AND NOT regexp_matches(l.key, '^(\\d|list of )')
      AND NOT regexp_matches(u.key, '^[a-z]+ \\d\\d?$') AND length(l.key) < 2 * length(u.key) + 12
      AND (a.links >= 2 OR len(list_filter(string_split(u.key, ' '), lambda w: NOT contains(l.key, w[:5]))) = 0)`,
  // "FTSE 100", piped to "FTSE 100 Index" and to nothing else.
  completed: `FROM unlisted u JOIN anchors a ON a.key = u.key JOIN listed l ON l.title = a.title
    WHERE a.share = 1 AND contains(u.key, ' ') AND starts_with(l.key, u.key) AND l.key = l.bare
      AND NOT regexp_matches(l.key[length(u.key) + 1:], '[0-9]')`,
  mutual: `FROM unlisted u JOIN anchors a ON a.key = u.key JOIN listed l ON l.title = a.title
    SEMI JOIN linked_titles b ON b.key = l.key AND b.title = u.title WHERE a.share >= 0.5`,
  transliterated: `FROM unlisted u JOIN linked_titles a ON a.title = u.title JOIN anchors b ON b.key = a.key
    JOIN listed l ON l.title = b.title
    WHERE u.key = u.bare AND length(u.key) >= 10 AND NOT regexp_matches(u.key, '[0-9]|\\b[ivx]+\\b')
      AND levenshtein(a.key, u.key) <= 2 AND levenshtein(u.key, l.key) <= 2`,
  reworded: `FROM unlisted u JOIN listed l ON u.gist = l.gist
    JOIN linked_titles a ON a.title = u.title SEMI JOIN anchors b ON b.title = l.title AND b.key = a.key
    WHERE u.gist <> ''`,
};

/** Keeps "Radioactivity" from "Radio-Activity", an album. A title with no links must look like a noun. */
const ALIKE = `regexp_matches(u.key, '[a-z]') AND CASE WHEN l.links >= 20 AND u.squashed = l.squashed THEN true
  WHEN l.links > 0 THEN u.common = l.common
  ELSE NOT u.common OR regexp_full_match(l.title, '[A-Z][a-z -]*') END`;

/**
 * Where a dump lacks redirects, one thing is linked under several titles. Makes the table `duplicates`,
 * which leads each such title to the listed one.
 */
export async function findDuplicates(database: Database): Promise<void> {
  const pairs = Object.entries(RULES).map(
    ([rule, from]) =>
      `SELECT u.title, u.key, l.title AS target, l.links, l.views, '${rule}' AS rule ${from} AND ${ALIKE}`,
  );
  await database.table(
    'duplicates',
    `WITH described AS (SELECT *, replace(key, ' ', '') AS squashed, 3 * lower > links AS common FROM titles),
       unlisted AS (FROM described WHERE NOT listed),
       listed AS (FROM described WHERE listed),
       anchors AS (
         SELECT key, title, links, links / sum(links) OVER (PARTITION BY key) AS share
         FROM linked_titles WHERE title IN (SELECT title FROM listed))
     SELECT p.title, p.target, p.rule FROM (${pairs.join(' UNION ALL ')}) p
     LEFT JOIN anchors a ON a.key = p.key AND a.title = p.target
     QUALIFY 1 = row_number() OVER (
       PARTITION BY p.title ORDER BY a.links DESC NULLS LAST, p.links DESC, p.views DESC, p.target, p.rule)`,
  );
}
