import type { Batch, SparseRows } from '../candidates/batch.ts';
import { dotRows, RowList } from '../vectors/rows.ts';
import type { Passage } from './passages.ts';

/** What is known of two candidates of two different mentions. */
export interface Pair {
  sameEntity: boolean;
  /** The two mentions share a name, so their different candidates are rivals, not support. */
  sameName: boolean;
  /** TSPR(a, b) + TSPR(b, a). */
  pageRank: number;
  /** Rises from 0, where the vectors' cosine is at the threshold, to 1. A hard cut would let rounding matter. */
  similarity: number;
}

/** Which candidates are joined. */
export interface Reach {
  /** Mentions on each side: the q of NCEL's paper. */
  window: number;
  /** Vectors less alike than this are unrelated. */
  threshold: number;
}

function pageRankBetween({ starts, columns, values }: SparseRows, a: number, b: number): number {
  let low = starts[a];
  let high = starts[a + 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (columns[middle] === b) return values[middle];
    if (columns[middle] < b) low = middle + 1;
    else high = middle;
  }
  return 0;
}

export function emptyPair(): Pair {
  return { sameEntity: false, sameName: false, pageRank: 0, similarity: 0 };
}

function identify({ entities, groups, slots }: Batch, left: number, right: number, pair: Pair): void {
  pair.sameEntity = entities[left] === entities[right];
  pair.sameName = groups[(left / slots) | 0] === groups[(right / slots) | 0];
}

/** Fills `pair` in. `left` and `right` are mention * slots + slot. */
export function relatePair(batch: Batch, left: number, right: number, threshold: number, pair: Pair): void {
  const { entities, entityVectors, dim } = batch;
  const cosine = dotRows(entityVectors, entities[left] * dim, entityVectors, entities[right] * dim, dim);
  identify(batch, left, right, pair);
  pair.pageRank = pageRankBetween(batch.pageRank, entities[left], entities[right]);
  pair.similarity = similarityOf(cosine, threshold);
}

function similarityOf(cosine: number, threshold: number): number {
  return cosine > threshold ? (cosine - threshold) / (1 - threshold) : 0;
}

/** The pair is only good until the call returns. */
export type PairVisitor = (left: number, right: number, pair: Pair) => void;

/** Numbers stored for a pair: its two candidates, its PageRank and its similarity. */
const STRIDE = 4;

/** The related candidates of a batch's nearby mentions. Finding them is costly, so both models share it. */
export class Relations {
  /** [mentions + 1] Where the pairs of each mention with later ones start. */
  private readonly starts: Int32Array;
  private pairs = new Float64Array(1024);
  private size = 0;
  private readonly pair = emptyPair();
  /** While a mention is joined: the vectors and places of the later candidates, and one row of PageRank. */
  private readonly later: RowList;
  private readonly places: Int32Array;
  private readonly pageRanks: Float32Array;

  constructor(
    private readonly batch: Batch,
    { window, threshold }: Reach,
  ) {
    this.starts = new Int32Array(batch.mentions + 1);
    this.later = new RowList(batch.entityVectors, batch.dim, window * batch.slots);
    this.places = new Int32Array(window * batch.slots);
    this.pageRanks = new Float32Array(batch.entityVectors.length / batch.dim);
    for (let d = 1, m = 0; d < batch.documentStarts.length; d++) {
      for (const end = batch.documentStarts[d]; m < end; m++) {
        this.join(m, Math.min(end, m + 1 + window), threshold);
        this.starts[m + 1] = this.size;
      }
    }
  }

  /** Visits each pair of a run of documents once, with the earlier mention on the left. */
  forEach({ from, to }: Pick<Passage, 'from' | 'to'>, visit: PairVisitor): void {
    const { batch, pairs, starts, pair } = this;
    for (let m = from; m < to; m++) {
      for (let at = starts[m]; at < starts[m + 1]; at += STRIDE) {
        const left = pairs[at] | 0;
        const right = pairs[at + 1] | 0;
        identify(batch, left, right, pair);
        pair.pageRank = pairs[at + 2];
        pair.similarity = pairs[at + 3];
        visit(left, right, pair);
      }
    }
  }

  /** Does what `relatePair` does, for all the candidates of the mentions after `mention` and before `end`. */
  private join(mention: number, end: number, threshold: number): void {
    const { batch, later, places, pageRanks } = this;
    const { slots, counts, entities, entityVectors, dim } = batch;
    const { starts, columns, values } = batch.pageRank;
    later.count = 0;
    for (let other = mention + 1; other < end; other++) {
      for (let right = other * slots; right < other * slots + counts[other]; right++) {
        places[later.count] = right;
        later.add(entities[right]);
      }
    }
    this.reserve(slots * later.count * STRIDE);
    const { pairs } = this;
    for (let left = mention * slots; left < mention * slots + counts[mention]; left++) {
      const entity = entities[left];
      later.compare(entityVectors, entity * dim);
      for (let at = starts[entity]; at < starts[entity + 1]; at++) pageRanks[columns[at]] = values[at];
      for (let i = 0; i < later.count; i++) {
        const other = entities[places[i]];
        if (later.numbers[i] <= threshold && pageRanks[other] === 0 && other !== entity) continue;
        pairs[this.size++] = left;
        pairs[this.size++] = places[i];
        pairs[this.size++] = pageRanks[other];
        pairs[this.size++] = similarityOf(later.numbers[i], threshold);
      }
      for (let at = starts[entity]; at < starts[entity + 1]; at++) pageRanks[columns[at]] = 0;
    }
  }

  private reserve(more: number): void {
    if (this.size + more <= this.pairs.length) return;
    const larger = new Float64Array(2 * (this.size + more));
    larger.set(this.pairs);
    this.pairs = larger;
  }
}

/** Gives a batch's relations within a reach, finding them again only if the reach has changed. */
export type Relate = (reach: Reach) => Relations;

export function relating(batch: Batch): Relate {
  let last: (Reach & { relations: Relations }) | undefined;
  return ({ window, threshold }) => {
    if (last?.window !== window || last.threshold !== threshold) {
      last = { window, threshold, relations: new Relations(batch, { window, threshold }) };
    }
    return last.relations;
  };
}
