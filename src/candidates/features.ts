import { COHERENCE_TABLE } from './coherence.ts';
import { ENTITY_TABLE, ENTITY_VECTOR_TABLE } from './entity-features.ts';
import { columnsOf } from './feature-table.ts';
import { MENTION_TABLE, MENTION_VECTOR_TABLE, NEIGHBOUR_TABLE, PLACE_TABLE } from './mention-features.ts';
import { OPTION_FEATURES } from './option-features.ts';

/** `embedding` features compare vectors, and `global` ones read other mentions' candidates. */
type FeatureGroup = 'local' | 'embedding' | 'global';

export interface Feature {
  name: string;
  group: FeatureGroup;
}

/** The models score each candidate by itself, so these are also given as the gap to the mention's best. */
export const COMPARED = [
  'textCosine',
  'contextCosine',
  'meanCosine',
  'bestCosine',
  'linksOut',
  'linksIn',
  'sharedLinks',
  'views',
];

function listed(names: readonly string[], group: FeatureGroup): Feature[] {
  return names.map((name) => ({ name, group: name.startsWith('topicFit') ? 'embedding' : group }));
}

const computed = [
  ...listed(OPTION_FEATURES, 'local'),
  ...listed(columnsOf(ENTITY_TABLE), 'local'),
  ...listed(columnsOf(ENTITY_VECTOR_TABLE), 'embedding'),
  ...listed(columnsOf(COHERENCE_TABLE), 'global'),
  ...listed(columnsOf(PLACE_TABLE), 'local'),
  ...listed(columnsOf(MENTION_TABLE), 'local'),
  ...listed(columnsOf(MENTION_VECTOR_TABLE), 'embedding'),
  ...listed(columnsOf(NEIGHBOUR_TABLE), 'global'),
];

/** The columns of `Batch.features`. Weights name the ones that they use, so more can be added freely. */
export const FEATURES: readonly Feature[] = [
  ...computed,
  ...COMPARED.flatMap((name) => computed.filter((feature) => feature.name === name)).map(
    ({ name, group }) => ({ name: `${name}Gap`, group }),
  ),
];

const columns = new Map(FEATURES.map(({ name }, column) => [name, column]));

export function featureIndex(name: string): number {
  const column = columns.get(name);
  if (column === undefined) throw new Error(`There is no feature named "${name}".`);
  return column;
}
