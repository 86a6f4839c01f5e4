/** Context words taken on each side of a mention. */
export const CONTEXT_SIDE = 10;
export const CONTEXT_WORDS = 2 * CONTEXT_SIDE;

/**
 * Everything a model may know about some documents, as typed arrays. Mentions are in reading order.
 * Vectors are stored once in tables and named by row; they have unit length, and row 0 is all zeros,
 * for padding.
 */
export interface Batch {
  mentions: number;
  /** Candidate slots a mention: the papers' n and k. */
  slots: number;
  dim: number;
  /** [documents + 1] The first mention of each document. */
  documentStarts: Int32Array;
  /** [mentions] Slots in use, filled from the first, best first. A decided mention has one, or none for NIL. */
  counts: Int32Array;
  /** [mentions] Mentions of one document that share a folded name, or shorten the same one, share a group. */
  groups: Int32Array;
  /** [mentions, slots] Rows of the entity tables. The same entity always has the same row. */
  entities: Int32Array;
  /** [mentions, slots, FEATURES.length] Roughly within [-1, 2]; zeros in unused slots. */
  features: Float32Array;
  /** [entity rows, dim] */
  entityVectors: Float32Array;
  /** [entity rows, dim] The entity vector again where no sense vector was learnt. */
  senseVectors: Float32Array;
  /** Topic-specific PageRank between the batch's entities. */
  pageRank: SparseRows;
  /** [word rows, dim] */
  wordVectors: Float32Array;
  /** [mentions, CONTEXT_WORDS] Word rows of the nearest content words: left ones, then right, in reading order. */
  context: Int32Array;
  /** [mentions, dim] The averaged vectors of each mention's own words. */
  mentionVectors: Float32Array;
}

/** Symmetric and without a diagonal: row a lists, by rising b, each TSPR(a, b) + TSPR(b, a) above zero. */
export interface SparseRows {
  /** [entity rows + 1] */
  starts: Int32Array;
  columns: Int32Array;
  values: Float32Array;
}
