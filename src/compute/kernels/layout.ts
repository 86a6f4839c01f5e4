import type { Batch } from '../../candidates/batch.ts';

/** Kernels read four numbers at a time, so rows are padded with zeros to a multiple of four. */
export function padded(width: number): number {
  return 4 * Math.ceil(width / 4);
}

const INTEGERS = [
  'counts',
  'groups',
  'context',
  'documentStarts',
  'rankStarts',
  'rankColumns',
  'documentOf',
  'firstNode',
  'mentionOf',
  'entityOf',
  'earlier',
  'later',
] as const;
const FLOATS = ['features', 'rankValues'] as const;
const VECTORS = ['entityVectors', 'senseVectors', 'wordVectors', 'mentionVectors'] as const;

type Part = Int32Array | Float32Array;

/** A batch as two buffers, since a shader may bind only eight. Each part is written as it stands. */
export interface Layout {
  /** The parts of each buffer, end to end. */
  scalars: Part[];
  vectors: Part[];
  /** The batch's counts, and where each part starts. A shader gets them as uniforms. */
  uniforms: Record<string, number> & Record<'mentions' | 'nodes' | 'documents', number>;
}

/** Gives shaders a function for each part. That of a table of vectors takes a row and a quarter of it. */
export const ACCESSORS = [
  ...INTEGERS.map((name) => `fn ${name}(i: i32) -> i32 { return scalars[uniforms.${name}At + i]; }`),
  ...FLOATS.map(
    (name) => `fn ${name}(i: i32) -> f32 { return bitcast<f32>(scalars[uniforms.${name}At + i]); }`,
  ),
  ...VECTORS.map(
    (name) =>
      `fn ${name}(row: i32, k: i32) -> vec4f { return vectors[uniforms.${name}At + row * QUADS + k]; }`,
  ),
  'fn documentStart(mention: i32) -> i32 { return documentStarts(documentOf(mention)); }',
  'fn documentEnd(mention: i32) -> i32 { return documentStarts(documentOf(mention) + 1); }',
].join('\n');

export function layoutOf(batch: Batch): Layout {
  const { starts: rankStarts, columns: rankColumns, values: rankValues } = batch.pageRank;
  const parts = { ...batch, ...nodesOf(batch), rankStarts, rankColumns, rankValues };
  const uniforms: Layout['uniforms'] = {
    mentions: batch.mentions,
    nodes: parts.mentionOf.length,
    documents: batch.documentStarts.length - 1,
  };
  const join = (named: [string, Part][], unit: number): Part[] => {
    let at = 0;
    return named.map(([name, part]) => {
      uniforms[`${name}At`] = at / unit;
      at += part.length;
      return part;
    });
  };
  const scalars = [...INTEGERS, ...FLOATS].map((name): [string, Part] => [name, parts[name]]);
  const vectors = VECTORS.map((name): [string, Part] => [name, padRows(batch[name], batch.dim)]);
  return { scalars: join(scalars, 1), vectors: join(vectors, 4), uniforms };
}

export function padRows(values: Float32Array, width: number): Float32Array {
  if (width % 4 === 0) return values;
  const wider = new Float32Array((values.length / width) * padded(width));
  for (let row = 0; row * width < values.length; row++) {
    wider.set(values.subarray(row * width, (row + 1) * width), row * padded(width));
  }
  return wider;
}

type Nodes = Record<'documentOf' | 'firstNode' | 'mentionOf' | 'entityOf' | 'earlier' | 'later', Int32Array>;

/**
 * Nodes are the candidates, numbered without the unused slots between them. `earlier` and `later` chain the
 * nodes of one entity in one document, and end in -1.
 */
function nodesOf({ mentions, slots, dim, counts, entities, entityVectors, documentStarts }: Batch): Nodes {
  const firstNode = new Int32Array(mentions + 1);
  for (let m = 0; m < mentions; m++) firstNode[m + 1] = firstNode[m] + counts[m];
  const [mentionOf, entityOf, earlier, later] = [0, 0, -1, -1].map((empty) =>
    new Int32Array(firstNode[mentions]).fill(empty),
  );
  const documentOf = new Int32Array(mentions);
  const latest = new Int32Array(entityVectors.length / dim).fill(-1);
  for (let d = 0, m = 0; m < mentions; d++) {
    for (const first = firstNode[m]; m < documentStarts[d + 1]; m++) {
      documentOf[m] = d;
      for (let node = firstNode[m], place = m * slots; node < firstNode[m + 1]; node++, place++) {
        const entity = entities[place];
        mentionOf[node] = m;
        entityOf[node] = entity;
        if (latest[entity] >= first) {
          earlier[node] = latest[entity];
          later[latest[entity]] = node;
        }
        latest[entity] = node;
      }
    }
  }
  return { documentOf, firstNode, mentionOf, entityOf, earlier, later };
}
