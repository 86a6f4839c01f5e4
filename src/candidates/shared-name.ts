import { Source } from '../pack/records.ts';
import type { Found } from './find-name.ts';
import { Route } from './forms.ts';

/** What one pack has under a name. */
export interface Offer {
  list: Found[];
  /** The pack was made from a user's entity file. */
  own: boolean;
}

/**
 * A pack's claim to a name, by how it knows it: as a name, as part of one ("Osei"), or only in another
 * form. People who bring their own entities mostly write about those.
 */
const CLAIMS = { own: 2, named: 1, ownPart: 0.2, near: 0.01 };
/** A name that a user has declared is believed as if this many annotated documents had linked it. */
const DECLARED_GOLD = 4;

function claimOf({ list, own }: Offer): number {
  if (list.some(({ whole }) => whole)) return own ? CLAIMS.own : CLAIMS.named;
  if (own && list.some(({ routes }) => routes & Route.exact)) return CLAIMS.ownPart;
  return CLAIMS.near;
}

/** Annotators who never had a rival pack's entities to choose say nothing against them. */
function goldOf({ gold, whole, sources, prior }: Found, own: boolean, contested: boolean): number {
  if (!own) return contested ? 0 : gold;
  // An alias may look nothing like its entity's name, so it needs the help even in a contest.
  const isDeclared = contested ? sources & Source.alias : whole;
  return isDeclared ? Math.round(DECLARED_GOLD * prior) : 0;
}

const linksIn = ({ list }: Offer): number => list.reduce((sum, { links }) => sum + links, 0);
const fameIn = ({ list }: Offer): number => Math.max(...list.map(({ fame }) => fame));

/**
 * Merges the packs' offers, likeliest first. Counts do not compare between packs, so those that know
 * the name have its prior, links and fame in proportion to their claims, and the context decides.
 */
export function sharedName(all: readonly Offer[]): Found[] {
  const offers = all.filter(({ list }) => list.length > 0);
  const total = offers.reduce((sum, offer) => sum + claimOf(offer), 0);
  const rivals = offers.filter((offer) => claimOf(offer) > CLAIMS.near);
  const [links, fame] = [Math.max(...rivals.map(linksIn)), Math.max(...rivals.map(fameIn))];
  const contested = rivals.filter((offer) => claimOf(offer) >= CLAIMS.named).length > 1;
  const merged = offers.flatMap((offer) => {
    const claim = claimOf(offer);
    const levelled = rivals.length > 1 && rivals.includes(offer);
    const scale = levelled ? (claim * links) / (linksIn(offer) || 1) : 1;
    const rise = levelled ? fame - fameIn(offer) + 2 * Math.log2(claim) : 0;
    return offer.list.map((found) => {
      const prior = (found.prior * claim) / total;
      const gold = goldOf(found, offer.own, contested);
      return { ...found, prior, gold, links: found.links * scale, fame: found.fame + rise };
    });
  });
  return merged.sort((a, b) => b.prior - a.prior);
}
