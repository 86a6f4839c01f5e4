import { type NameEntry, Source, VIEWS_PER_LINK } from './records.ts';

/** The share of an entity's popularity that each kind of name stands for. The first that applies counts. */
const SHARES: [sources: number, share: number][] = [
  [Source.title, 0.4],
  [Source.bare, 0.15],
  [Source.redirect | Source.alias, 0.1],
  [Source.reworded | Source.surname, 0.03],
  [Source.team, 0.02],
  [Source.acronym | Source.leading | Source.trailing, 0.004],
];
/** Popularity counts a little less than in proportion, since one month's page views have spikes. */
const DAMPING = 0.85;

const POPULARITY = Float32Array.from(
  { length: 256 },
  (_, fame) => (2 ** (fame / 2) / VIEWS_PER_LINK) ** DAMPING,
);

/** How often a name would be linked to an entity: its links, with page views standing in where they are few. */
export function expectedLinks({
  links,
  sources,
  fame,
}: Pick<NameEntry, 'links' | 'sources' | 'fame'>): number {
  for (const [bits, share] of SHARES) if (sources & bits) return links + share * POPULARITY[fame];
  return links;
}
