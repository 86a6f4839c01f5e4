import { COHERENCE_TABLE, type Coherence, coherenceOf, familiesOf } from './coherence.ts';
import { ENTITY_TABLE, ENTITY_VECTOR_TABLE, type EntitySubject } from './entity-features.ts';
import { columnsOf, type FeatureTable, writerOf } from './feature-table.ts';
import { COMPARED, FEATURES, featureIndex } from './features.ts';
import { addKind, noKinds } from './kinds.ts';
import { MENTION_TABLE, MENTION_VECTOR_TABLE, NEIGHBOUR_TABLE, PLACE_TABLE } from './mention-features.ts';
import type { Retrieval } from './retrieve.ts';
import type { Marked, Scope } from './scope.ts';
import { type Surroundings, surroundingsOf } from './surroundings.ts';

/** Mentions on each side whose kinds are averaged. */
const NEIGHBOURS = 2;
const WIDTH = FEATURES.length;

function part<Subject>(
  table: FeatureTable<Subject>,
): (subject: Subject, rows: Float32Array, row: number) => void {
  const write = writerOf(table);
  const column = featureIndex(columnsOf(table)[0]);
  return (subject, rows, row) => write(subject, rows, row * WIDTH + column);
}

const writeEntity = part({ ...ENTITY_TABLE, ...ENTITY_VECTOR_TABLE });
const writeCoherence = part(COHERENCE_TABLE);
const writeMention = part({ ...MENTION_TABLE, ...MENTION_VECTOR_TABLE, ...NEIGHBOUR_TABLE });
const writePlace = part(PLACE_TABLE);
const PLACE_COLUMNS = columnsOf(PLACE_TABLE).map(featureIndex);
const GAPS = COMPARED.map((name) => ({ column: featureIndex(name), gap: featureIndex(`${name}Gap`) }));

export interface Described {
  mention: Marked;
  retrieval: Retrieval;
  family: number;
  around: Surroundings;
}

/** Writes the [mentions, slots, FEATURES] of a scope, and gives its mentions in the same order. */
export function describe(
  scope: Scope,
  retrievals: readonly Retrieval[],
  features: Float32Array,
  slots: number,
): Described[] {
  const families = familiesOf(retrievals);
  const coherences = coherenceOf(retrievals, families, scope.vocabulary.dim);
  const listOf = new Map<Marked, number>();
  retrievals.forEach(({ name }, list) => {
    for (const mention of name.mentions) listOf.set(mention, list);
  });
  const lists = scope.section.mentions.map((mention) => listOf.get(mention) as number);
  /** The first row of each name's first mention. Its rows hold what all the name's mentions share. */
  const firsts = new Map<number, number>();

  return scope.section.mentions.map((mention, m) => {
    const list = lists[m];
    const retrieval = retrievals[list];
    const { kept } = retrieval;
    const around = surroundingsOf(scope, mention);
    const row = m * slots;
    const first = firsts.get(list);
    if (first === undefined) {
      firsts.set(list, row);
      describeName(scope, retrieval, around, coherences[list], features, row);
    } else features.copyWithin(row * WIDTH, first * WIDTH, (first + kept.length) * WIDTH);

    const neighbours = noKinds();
    for (const other of lists.slice(Math.max(0, m - NEIGHBOURS), m + NEIGHBOURS + 1)) {
      if (families[other] === families[list]) continue;
      for (const each of retrievals[other].kept) addKind(neighbours, each, (0.5 * each.belief) / NEIGHBOURS);
    }
    for (let slot = 0; slot < kept.length; slot++) {
      if (slot === 0) writePlace(around, features, row);
      else
        for (const column of PLACE_COLUMNS)
          features[(row + slot) * WIDTH + column] = features[row * WIDTH + column];
      writeMention({ profile: kept[slot].profile, around, scope, neighbours }, features, row + slot);
    }
    writeGaps(features, row * WIDTH, kept.length);
    return { mention, retrieval, family: families[list], around };
  });
}

function describeName(
  scope: Scope,
  { kept, name }: Retrieval,
  { own }: Surroundings,
  coherences: readonly Coherence[],
  features: Float32Array,
  firstRow: number,
): void {
  const allPageRank = kept.reduce((sum, { profile }) => sum + profile.pageRank, 0);
  for (let slot = 0; slot < kept.length; slot++) {
    const { profile, belief, row } = kept[slot];
    const subject: EntitySubject = { profile, belief, row, name, own, scope, allPageRank };
    features.set(row, (firstRow + slot) * WIDTH);
    writeEntity(subject, features, firstRow + slot);
    writeCoherence(coherences[slot], features, firstRow + slot);
  }
}

function writeGaps(features: Float32Array, start: number, count: number): void {
  const end = start + count * WIDTH;
  for (const { column, gap } of GAPS) {
    let best = Number.NEGATIVE_INFINITY;
    for (let at = start; at < end; at += WIDTH)
      if (features[at + column] > best) best = features[at + column];
    for (let at = start; at < end; at += WIDTH) features[at + gap] = features[at + column] - best;
  }
}
