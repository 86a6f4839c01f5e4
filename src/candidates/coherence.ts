import { Flag } from '../pack/records.ts';
import { addScaled, dot, normalise } from '../pack/vectors.ts';
import { append } from './append.ts';
import type { FeatureTable } from './feature-table.ts';
import type { Kept, Shortlist } from './prune.ts';

/** Names on each side whose likeliest candidates are compared with a candidate one by one. */
const NEAR_NAMES = 8;
/** A candidate less likely than this gives the others no support. */
const LEAST_SUPPORT = 0.03;

/** How much of a name's belief, or of several names', falls on each kind of entity. */
export interface Kinds {
  person: number;
  place: number;
  team: number;
}

/** How a candidate fits the likely candidates of the text's other names. */
export interface Coherence {
  flags: number;
  meanCosine: number;
  bestCosine: number;
  secondCosine: number;
  /** Through topic-specific PageRank: from its own signature, from the others', and by shared neighbours. */
  linksOut: number;
  linksIn: number;
  sharedLinks: number;
  /** The belief that another name has in the same entity. */
  elsewhere: number;
  others: Kinds;
  otherNames: number;
}

const saturated = (sum: number): number => Math.log1p(2 * sum) / 2;

export const COHERENCE_TABLE: FeatureTable<Coherence> = {
  meanCosine: ({ meanCosine }) => meanCosine,
  bestCosine: ({ bestCosine }) => bestCosine,
  secondCosine: ({ secondCosine }) => secondCosine,
  linksOut: ({ linksOut }) => saturated(linksOut),
  linksIn: ({ linksIn }) => saturated(linksIn),
  sharedLinks: ({ sharedLinks }) => saturated(sharedLinks),
  elsewhere: ({ elsewhere }) => elsewhere,
  otherNames: ({ otherNames }) => Math.log1p(otherNames) / 4,
  teamsInText: ({ others }) => others.team,
  peopleInText: ({ others }) => others.person,
  teamAmongTeams: ({ flags, others }) => (flags & Flag.team ? others.team : 0),
  personAmongPeople: ({ flags, others }) => (flags & Flag.person ? others.person : 0),
};

export function kindsOf(
  kept: readonly Kept[],
  into: Kinds = { person: 0, place: 0, team: 0 },
  scale = 1,
): Kinds {
  for (const { profile, belief } of kept) {
    const { flags } = profile.record;
    if (flags & Flag.person) into.person += scale * belief;
    if (flags & Flag.place) into.place += scale * belief;
    if (flags & Flag.team) into.team += scale * belief;
  }
  return into;
}

/** Numbers the names, alike for those that share a key or that shorten one another. */
export function familiesOf(shortlists: readonly Shortlist[]): number[] {
  const numbers = new Map<string, number>();
  return shortlists.map(({ name, longer, kept, options }) => {
    const best = options.find(({ found }) => found.entity === kept[0]?.profile.id);
    const source = best && longer.find((other) => other.name && best[other.as] > 0);
    const key = source?.key ?? name.key;
    if (!numbers.has(key)) numbers.set(key, numbers.size);
    return numbers.get(key) as number;
  });
}

/** Topic-specific PageRank spans orders of magnitude; this brings it to about [0, 1]. */
export function linkStrength(pageRank: number): number {
  return Math.log1p(1000 * pageRank) / 5;
}

interface Node {
  kept: Kept;
  list: number;
  family: number;
  /** Its belief, shared out among its family's names. */
  weight: number;
  coherence: Coherence;
}

/** Gives the coherence of each name's candidates. A name's own family never counts as support. */
export function coherenceOf(
  shortlists: readonly Shortlist[],
  families: readonly number[],
  dim: number,
): Coherence[][] {
  const members = new Map<number, number[]>();
  for (const [list, family] of families.entries())
    if (shortlists[list].kept.length > 0) append(members, family, list);
  const otherNames = Math.max(0, members.size - 1);
  const nodes = shortlists.map(({ kept }, list) =>
    kept.map((each): Node => {
      const family = families[list];
      const others = { person: 0, place: 0, team: 0 };
      const cosines = { meanCosine: 0, bestCosine: 0, secondCosine: 0 };
      const coherence = {
        flags: each.profile.record.flags,
        ...cosines,
        linksOut: 0,
        linksIn: 0,
        sharedLinks: 0,
        elsewhere: 0,
        others,
        otherNames,
      };
      return {
        kept: each,
        list,
        family,
        weight: each.belief / (members.get(family)?.length ?? 1),
        coherence,
      };
    }),
  );
  const byFamily = Array.from(members.values(), (lists) => lists.flatMap((list) => nodes[list]));
  compareWithSums(byFamily, dim);
  compareWithNear(byFamily);
  followLinks(byFamily.flat());
  return nodes.map((list) => list.map((node) => node.coherence));
}

/** Everything that the families add up to. One family's own part is taken out to judge its candidates. */
class Sums {
  readonly vector: Float32Array;
  readonly kinds: Kinds = { person: 0, place: 0, team: 0 };
  readonly neighbours = new Map<number, number>();

  constructor(dim: number) {
    this.vector = new Float32Array(dim);
  }

  add(family: readonly Node[], sign: number): void {
    for (const { kept, weight } of family) {
      if (kept.belief < LEAST_SUPPORT) continue;
      addScaled(this.vector, kept.profile.vector, sign * weight);
      kindsOf([kept], this.kinds, (sign * weight) / kept.belief);
      for (const { entity, weight: rank } of kept.profile.record.related) {
        this.neighbours.set(entity, (this.neighbours.get(entity) ?? 0) + sign * weight * linkStrength(rank));
      }
    }
  }
}

function compareWithSums(families: readonly Node[][], dim: number): void {
  if (families.length < 2) return;
  const sums = new Sums(dim);
  for (const family of families) sums.add(family, 1);
  const mean = new Float32Array(dim);
  for (const family of families) {
    sums.add(family, -1);
    mean.set(sums.vector);
    if (dot(mean, mean) > 1e-4) normalise(mean);
    const [person, place, team] = Object.values(sums.kinds).map((sum) => sum / (families.length - 1));
    for (const { kept, coherence } of family) {
      coherence.meanCosine = dot(kept.profile.vector, mean);
      coherence.others = { person, place, team };
      for (const { entity, weight } of kept.profile.record.related) {
        coherence.sharedLinks += linkStrength(weight) * Math.min(1, sums.neighbours.get(entity) ?? 0);
      }
    }
    sums.add(family, 1);
  }
}

function compareWithNear(families: readonly Node[][]): void {
  for (const [at, family] of families.entries()) {
    const first = Math.max(0, Math.min(at - NEAR_NAMES, families.length - 2 * NEAR_NAMES - 1));
    for (const other of families.slice(first, first + 2 * NEAR_NAMES + 1)) {
      if (other === family) continue;
      const { profile, belief } = other[0].kept;
      const trust = Math.sqrt(belief);
      for (const { kept, coherence } of family) {
        if (kept.profile === profile) continue;
        const cosine = trust * dot(kept.profile.vector, profile.vector);
        coherence.secondCosine = Math.max(coherence.secondCosine, Math.min(coherence.bestCosine, cosine));
        coherence.bestCosine = Math.max(coherence.bestCosine, cosine);
      }
    }
  }
}

function followLinks(nodes: readonly Node[]): void {
  const holders = new Map<number, Node[]>();
  for (const node of nodes) append(holders, node.kept.profile.id, node);
  for (const node of nodes) {
    const { coherence, kept, family } = node;
    for (const other of holders.get(kept.profile.id) ?? []) {
      if (other.list !== node.list) coherence.elsewhere = Math.max(coherence.elsewhere, other.kept.belief);
    }
    for (const { entity, weight } of kept.profile.record.related) {
      for (const other of holders.get(entity) ?? []) {
        if (other.family === family) continue;
        coherence.linksOut += other.weight * linkStrength(weight);
        other.coherence.linksIn += node.weight * linkStrength(weight);
      }
    }
  }
}
