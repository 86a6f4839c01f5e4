import type { Article, Line } from '../dump/wikitext.ts';

const LABEL_WORDS = 5;
const DEFINITION = /\b(?:is|was|are|were) (?:an?|the) ([^.,;:()]+)/;
/** Where a definition's head ends, and detail begins. */
const DETAIL =
  / (?:who|which|that|whose|known|best|born|located|situated|based|used|with|from|for|by|as|\p{Ll}{3,}ed (?:by|in|on|to|at))\b.*/u;
/** A phrase that the cut has left unfinished. */
const UNFINISHED = / (?:a|an|and|at|by|for|from|in|of|on|or|the|to|with) .*/;
const DANGLING = /(?: (?:a|an|and|at|being|by|for|from|in|of|on|or|the|to|with|\p{Ll}+ly))+$/u;
/** A dated list's "…, French painter (b. 1901)". */
const APPOSITION = /^, ([^,()]+).*\([bd]\. \d{3,4}\)$/;
const LIFE_SPAN =
  /^[^.]{0,80}\((?:[^()]*\bborn\b|[^()]*\d{4}[^()]*[-–—][^()]*\d{4})[^()]*\),? (?:is|was) an? /;

/** Cuts a description down to a few words. */
export function shortLabel(description: string): string {
  const clause = description
    .replace(/ ?[(,;].*/, '')
    .trim()
    .split(/\s+/);
  const label = clause.slice(0, LABEL_WORDS).join(' ');
  return (clause.length > LABEL_WORDS ? label.replace(UNFINISHED, '') : label).replace(DANGLING, '');
}

export function labelOf(article: Article, opening: string): string {
  return shortLabel(article.description ?? DEFINITION.exec(opening)?.[1].replace(DETAIL, '') ?? '');
}

export function isBiography(article: Article, opening: string): boolean {
  return (
    article.categories.some((name) => /^\d+s? (?:births|deaths)$|^Living people$/.test(name)) ||
    LIFE_SPAN.test(opening)
  );
}

/** The person whom a line of a list of births or deaths describes. */
export function listedPerson({ kind, text, links }: Line): { title: string; label: string } | undefined {
  if (kind !== 'list' || !text.endsWith(')')) return undefined;
  const link = links.find(({ target }) => !/^\d/.test(target));
  const description = link && APPOSITION.exec(text.slice(link.end))?.[1];
  return description ? { title: link.target, label: shortLabel(description) } : undefined;
}
