/**
 * A shard holds the entities and the names of one range of keys, as these columns in this order.
 * Numbers wider than a byte are split into byte planes, which deflate better.
 */
export const COLUMNS = [
  // The entity count and the name count, as u32.
  'counts',
  // One value an entity.
  'titles',
  'ids',
  'labels',
  'qids',
  'flags',
  'views',
  'links',
  'titleLinks',
  'pageRank',
  'topics',
  // 0 for no vector, 1 for an entity vector, 2 for a sense vector too.
  'vectorCounts',
  'relatedCounts',
  'termCounts',
  // Only in the core's shard, whose entities are not consecutive.
  'indices',
  // The entities' lists, end to end.
  'vectors',
  'related',
  'relatedWeights',
  'terms',
  // One value a name.
  'keys',
  'entryCounts',
  // The names' entries, end to end. Entities count from the shard's first, as most are near it.
  'entryEntities',
  'entryLinks',
  'entryGold',
  'entrySources',
  'entryFame',
  'entryTopics',
] as const;

export type ColumnName = (typeof COLUMNS)[number];

/** Entity indices take three bytes. */
export const INDEX_BYTES = 3;
export const MAX_ENTITIES = 1 << (8 * INDEX_BYTES);
/** A list's length takes one byte. */
export const MAX_LIST = 255;

/** A reader finds every row of this many at once, and steps from there to the others. */
export const BLOCK = 16;

/** Stores a non-negative number in a byte. */
export interface Scale {
  encode(value: number): number;
  decode(code: number): number;
}

const MOST_STEPS = 2 ** 30 - 1;

function logarithmic(stepsPerDoubling: number, unit = 1): Scale {
  // Small integers are not boxed, as other numbers are in every record that holds one.
  const steps = Int32Array.from({ length: 256 }, (_, code) =>
    Math.min(MOST_STEPS, Math.round(2 ** (code / stepsPerDoubling) - 1)),
  );
  return {
    encode: (value) => Math.min(255, Math.round(stepsPerDoubling * Math.log2(1 + value / unit))),
    decode: unit === 1 ? (code) => steps[code] : (code) => steps[code] * unit,
  };
}

export const COUNT = logarithmic(4);
export const COARSE = logarithmic(2);
export const WEIGHT = logarithmic(1, 1 / 4096);

export function toPlanes(values: readonly number[], width: number): Uint8Array {
  const planes = new Uint8Array(values.length * width);
  for (let plane = 0; plane < width; plane++) {
    for (let i = 0; i < values.length; i++) planes[plane * values.length + i] = values[i] >> (8 * plane);
  }
  return planes;
}

export function fromPlanes(planes: Uint8Array, width: number, index: number): number {
  const count = (planes.length / width) | 0;
  let value = 0;
  for (let plane = 0; plane < width; plane++) value |= planes[plane * count + index] << (8 * plane);
  return value;
}
