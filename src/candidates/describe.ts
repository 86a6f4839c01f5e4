import { COHERENCE_TABLE, coherenceOf, familiesOf, type Kinds, kindsOf } from './coherence.ts';
import { ENTITY_TABLE, ENTITY_VECTOR_TABLE, type EntitySubject } from './entity-features.ts';
import { writerOf } from './feature-table.ts';
import { COMPARED, FEATURES, featureIndex } from './features.ts';
import { MENTION_TABLE, MENTION_VECTOR_TABLE, NEIGHBOUR_TABLE } from './mention-features.ts';
import type { Shortlist } from './prune.ts';
import type { Marked, Scope } from './scope.ts';
import { type Surroundings, surroundingsOf } from './surroundings.ts';

/** Mentions on each side whose kinds are averaged. */
const NEIGHBOURS = 2;
const WIDTH = FEATURES.length;

function part<Subject>(
  table: Parameters<typeof writerOf<Subject>>[0],
): (subject: Subject, rows: Float32Array, row: number) => void {
  const write = writerOf(table);
  const column = featureIndex(Object.keys(table)[0]);
  return (subject, rows, row) => write(subject, rows, row * WIDTH + column);
}

const writeEntity = part({ ...ENTITY_TABLE, ...ENTITY_VECTOR_TABLE });
const writeCoherence = part(COHERENCE_TABLE);
const writeMention = part({ ...MENTION_TABLE, ...MENTION_VECTOR_TABLE, ...NEIGHBOUR_TABLE });
const GAPS = COMPARED.map((name) => [featureIndex(name), featureIndex(`${name}Gap`)]);

export interface Described {
  mention: Marked;
  shortlist: Shortlist;
  family: number;
  around: Surroundings;
}

/** Writes the [mentions, slots, FEATURES] of a scope, and gives its mentions in the same order. */
export function describe(
  scope: Scope,
  shortlists: readonly Shortlist[],
  features: Float32Array,
  slots: number,
): Described[] {
  const families = familiesOf(shortlists);
  const coherences = coherenceOf(shortlists, families, scope.vocabulary.dim);
  const listOf = new Map(
    shortlists.flatMap(({ name }, list) => name.mentions.map((mention) => [mention, list] as const)),
  );
  const lists = scope.section.mentions.map((mention) => listOf.get(mention) as number);
  /** The first mention of each name, whose rows hold what all its mentions share. */
  const firsts = new Map<number, number>();

  return scope.section.mentions.map((mention, m) => {
    const list = lists[m];
    const shortlist = shortlists[list];
    const { kept, name } = shortlist;
    const around = surroundingsOf(scope, mention);
    const first = firsts.get(list);
    if (first === undefined) {
      firsts.set(list, m);
      const allPageRank = kept.reduce((sum, { profile }) => sum + profile.record.pageRank, 0);
      for (const [slot, { profile, belief, row }] of kept.entries()) {
        const subject: EntitySubject = { profile, belief, row, name, own: around.own, scope, allPageRank };
        features.set(row, (m * slots + slot) * WIDTH);
        writeEntity(subject, features, m * slots + slot);
        writeCoherence(coherences[list][slot], features, m * slots + slot);
      }
    } else
      features.copyWithin(m * slots * WIDTH, first * slots * WIDTH, (first * slots + kept.length) * WIDTH);

    const neighbours: Kinds = { person: 0, place: 0, team: 0 };
    for (const other of lists.slice(Math.max(0, m - NEIGHBOURS), m + NEIGHBOURS + 1)) {
      if (families[other] !== families[list]) kindsOf(shortlists[other].kept, neighbours, 0.5 / NEIGHBOURS);
    }
    for (const [slot, { profile }] of kept.entries())
      writeMention({ profile, around, neighbours }, features, m * slots + slot);
    writeGaps(features, m * slots * WIDTH, kept.length);
    return { mention, shortlist, family: families[list], around };
  });
}

function writeGaps(features: Float32Array, start: number, count: number): void {
  const end = start + count * WIDTH;
  for (const [column, gap] of GAPS) {
    let best = Number.NEGATIVE_INFINITY;
    for (let at = start; at < end; at += WIDTH) best = Math.max(best, features[at + column]);
    for (let at = start; at < end; at += WIDTH) features[at + gap] = features[at + column] - best;
  }
}
