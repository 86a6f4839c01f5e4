import { nearest, normalise } from '../vectors/vectors.ts';

export const CENTROIDS = 256;
/** Dimensions that share a byte. The last part takes what is left. */
const PART = 3;

export interface Part {
  offset: number;
  width: number;
}

export function partsOf(dim: number): Part[] {
  return Array.from({ length: Math.ceil(dim / PART) }, (_, i) => ({
    offset: i * PART,
    width: Math.min(PART, dim - i * PART),
  }));
}

/** Product quantisation of unit vectors: each few dimensions become the number of their nearest centroid. */
export class Quantiser {
  readonly dim: number;
  private readonly parts: (Part & { centroids: Float32Array })[];

  /** @param codebook Each part's `[CENTROIDS, width]` table, end to end. */
  constructor(readonly codebook: Float32Array) {
    this.dim = codebook.length / CENTROIDS;
    this.parts = partsOf(this.dim).map(({ offset, width }) => ({
      offset,
      width,
      centroids: codebook.subarray(offset * CENTROIDS, (offset + width) * CENTROIDS),
    }));
  }

  /** Bytes a vector. */
  get width(): number {
    return this.parts.length;
  }

  encode(vector: Float32Array): Uint8Array {
    const codes = new Uint8Array(this.parts.length);
    this.parts.forEach(({ centroids, width, offset }, part) => {
      codes[part] =
        width === PART ? nearestOfPart(centroids, vector, offset) : nearest(centroids, width, vector, offset);
    });
    return codes;
  }

  decode(codes: Uint8Array, out: Float32Array = new Float32Array(this.dim)): Float32Array {
    for (let part = 0; part < codes.length; part++) {
      const { centroids, width, offset } = this.parts[part];
      for (let i = 0; i < width; i++) out[offset + i] = centroids[codes[part] * width + i];
    }
    return normalise(out);
  }
}

/** `nearest` for a full part, unrolled, since it is most of the cost of encoding. */
function nearestOfPart(centroids: Float32Array, vector: Float32Array, offset: number): number {
  const x = vector[offset];
  const y = vector[offset + 1];
  const z = vector[offset + 2];
  let best = 0;
  let least = Infinity;
  for (let at = 0; at < centroids.length; at += PART) {
    const dx = centroids[at] - x;
    const dy = centroids[at + 1] - y;
    const dz = centroids[at + 2] - z;
    const distance = dx * dx + dy * dy + dz * dz;
    if (distance >= least) continue;
    least = distance;
    best = at;
  }
  return best / PART;
}
