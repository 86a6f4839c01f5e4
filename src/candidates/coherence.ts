import { append, remember } from '../maps.ts';
import { Flag } from '../pack/records.ts';
import { RowList } from '../vectors/rows.ts';
import { addScaled, dot, normalise } from '../vectors/vectors.ts';
import { followLinks } from './coherence-links.ts';
import type { FeatureTable } from './feature-table.ts';
import { addKind, type Kinds, noKinds } from './kinds.ts';
import type { Kept } from './prune.ts';
import type { Retrieval } from './retrieve.ts';

/** Names on each side whose likeliest candidates are compared with a candidate one by one. */
const NEAR_NAMES = 8;
/** A candidate less likely than this gives the others no support. */
const LEAST_SUPPORT = 0.03;

/** How a candidate fits the likely candidates of the text's other names. */
export class Coherence {
  meanCosine = 0;
  bestCosine = 0;
  secondCosine = 0;
  /** Through topic-specific PageRank: from its own signature, from the others', and by shared neighbours. */
  linksOut = 0;
  linksIn = 0;
  sharedLinks = 0;
  /** The belief that another name has in the same entity. */
  elsewhere = 0;
  /** The other names that have a candidate with its qualifier, such as ", Illinois". */
  sharedQualifier = 0;
  others = NOBODY;
  readonly supports: boolean;

  /** @param weight Its belief, shared out among its family's names. */
  constructor(
    readonly kept: Kept,
    readonly list: number,
    readonly family: number,
    readonly weight: number,
    readonly otherNames: number,
  ) {
    this.supports = kept.belief >= LEAST_SUPPORT;
  }

  meet(cosine: number): void {
    if (cosine > this.secondCosine) this.secondCosine = Math.min(cosine, this.bestCosine);
    if (cosine > this.bestCosine) this.bestCosine = cosine;
  }
}

const NOBODY = noKinds();

const saturated = (sum: number): number => sum && Math.log1p(2 * sum) / 2;

export const COHERENCE_TABLE: FeatureTable<Coherence> = {
  meanCosine: ({ meanCosine }) => meanCosine,
  bestCosine: ({ bestCosine }) => bestCosine,
  secondCosine: ({ secondCosine }) => secondCosine,
  linksOut: ({ linksOut }) => saturated(linksOut),
  linksIn: ({ linksIn }) => saturated(linksIn),
  sharedLinks: ({ sharedLinks }) => saturated(sharedLinks),
  sharedQualifier: ({ sharedQualifier }) => saturated(sharedQualifier),
  elsewhere: ({ elsewhere }) => elsewhere,
  otherNames: ({ otherNames }) => Math.log1p(otherNames) / 4,
  teamsInText: ({ others }) => others.team,
  peopleInText: ({ others }) => others.person,
  teamAmongTeams: ({ kept, others }) => (kept.profile.flags & Flag.team ? others.team : 0),
  personAmongPeople: ({ kept, others }) => (kept.profile.flags & Flag.person ? others.person : 0),
};

/** Numbers the names, alike for those that share a key or that shorten one another. */
export function familiesOf(retrievals: readonly Retrieval[]): number[] {
  const numbers = new Map<string, number>();
  return retrievals.map(({ name, longer, kept, options }) => {
    const best = options.find(({ found }) => found.entity === kept[0]?.profile.id);
    const source = best && longer.find((other) => other.name && best[other.as] > 0);
    return remember(numbers, source?.key ?? name.key, () => numbers.size);
  });
}

/** Gives the coherence of each name's candidates. A name's own family never counts as support. */
export function coherenceOf(
  retrievals: readonly Retrieval[],
  families: readonly number[],
  dim: number,
): Coherence[][] {
  const members = new Map<number, number[]>();
  families.forEach((family, list) => {
    if (retrievals[list].kept.length > 0) append(members, family, list);
  });
  const otherNames = Math.max(0, members.size - 1);
  const byList: Coherence[][] = retrievals.map(() => []);
  const byFamily: Coherence[][] = [];
  members.forEach((lists, family) => {
    const nodes: Coherence[] = [];
    for (const list of lists) {
      for (const kept of retrievals[list].kept) {
        const node = new Coherence(kept, list, family, kept.belief / lists.length, otherNames);
        byList[list].push(node);
        nodes.push(node);
      }
    }
    byFamily.push(nodes);
  });
  compareWithSums(byFamily, dim);
  compareWithNear(byFamily, dim);
  compareQualifiers(byFamily);
  followLinks(byFamily);
  return byList;
}

function addFamily(vector: Float32Array, kinds: Kinds, family: readonly Coherence[], sign: number): void {
  for (const { kept, weight, supports } of family) {
    if (!supports) continue;
    addScaled(vector, kept.profile.vector, sign * weight);
    addKind(kinds, kept, sign * weight);
  }
}

/** A family's candidates are judged by what all the families add up to, less its own part. */
function compareWithSums(families: readonly Coherence[][], dim: number): void {
  if (families.length < 2) return;
  const [sum, mean] = [new Float32Array(dim), new Float32Array(dim)];
  const kinds = noKinds();
  for (const family of families) addFamily(sum, kinds, family, 1);
  for (const family of families) {
    const others = { person: kinds.person, place: kinds.place, team: kinds.team };
    mean.set(sum);
    addFamily(mean, others, family, -1);
    if (dot(mean, mean) > 1e-4) normalise(mean);
    others.person /= families.length - 1;
    others.place /= families.length - 1;
    others.team /= families.length - 1;
    for (const node of family) {
      node.meanCosine = dot(node.kept.profile.vector, mean);
      node.others = others;
    }
  }
}

function compareWithNear(families: readonly Coherence[][], dim: number): void {
  const leaders = families.map((family) => family[0].kept);
  const table = new Float32Array(leaders.length * dim);
  for (let at = 0; at < leaders.length; at++) table.set(leaders[at].profile.vector, at * dim);
  const near = new RowList(table, dim, 2 * NEAR_NAMES + 1);
  families.forEach((family, at) => {
    const first = Math.max(0, Math.min(at - NEAR_NAMES, families.length - 2 * NEAR_NAMES - 1));
    const end = Math.min(families.length, first + 2 * NEAR_NAMES + 1);
    near.count = 0;
    for (let other = first; other < end; other++) if (other !== at) near.add(other);
    for (const node of family) {
      near.compare(node.kept.profile.vector, 0);
      for (let i = 0; i < near.count; i++) {
        const { profile, belief } = leaders[first + i < at ? first + i : first + i + 1];
        if (profile.id !== node.kept.profile.id) node.meet(Math.sqrt(belief) * near.numbers[i]);
      }
    }
  });
}

function compareQualifiers(families: readonly Coherence[][]): void {
  const holders = new Map<string, Coherence[]>();
  for (const family of families) {
    for (const node of family) {
      if (node.kept.profile.qualifier) append(holders, node.kept.profile.qualifier, node);
    }
  }
  holders.forEach((nodes) => {
    // A family's nodes come together, and its first counts for it.
    const shares = nodes.map((node, i) =>
      nodes[i - 1]?.family === node.family ? 0 : Math.sqrt(node.weight),
    );
    const total = shares.reduce((sum, share) => sum + share, 0);
    let own = 0;
    nodes.forEach((node, i) => {
      own = shares[i] || own;
      node.sharedQualifier = Math.max(0, total - own);
    });
  });
}
