/** What can be changed in a trained model as it runs. None of these retrains it. */
export interface Switches {
  /** Neighbouring mentions on each side in NCEL's sub-graph and the pair factors; at least 1. */
  window?: number;
  /** False removes every edge of NCEL's sub-graph. */
  graph?: boolean;
  /** False makes NCEL weigh all context words alike. */
  attention?: boolean;
  /** Names of factor-graph templates to leave out. */
  templatesOff?: readonly string[];
  /** Starts the factor graph's search at random, as Algorithm 1 does, and not at the best local scores. */
  randomStart?: boolean;
}

/**
 * Arrays cover all of the batch's mentions. Window position w of mention m is the mention m - window + w
 * for w < window, and m + 1 + w - window after that. Positions outside the document hold zeros.
 */
export interface NcelTrace {
  window: number;
  /**
   * Of `similar` (vector cosine above the threshold), `linked` (topic-specific PageRank), `same` (one entity
   * under two names) and `repeat` (under one name). The last two also reach past the window, unseen here.
   */
  edgeKinds: string[];
  /** [mentions, slots, edgeKinds, 2 * window, slots] Each convolution weighs these by the neighbour's current probability. */
  edges: Float32Array;
  /** [mentions, slots, CONTEXT_WORDS] Each candidate's attention over `Batch.context`; a row sums to 1 or 0. */
  attention: Float32Array;
  /** [mentions, slots] each: the decoder's scores after the encoder and after each convolution. */
  stages: Float32Array[];
}

export interface TemplateTrace {
  name: string;
  /** A template of many features is traced in parts, each an entry of its own. */
  part?: string;
  /** A pair template's factors join two mentions. */
  pair: boolean;
  /** [mentions, slots] Its part of each candidate's score, with the other mentions in their final state. */
  contributions: Float32Array;
}

export interface SearchMove {
  /** Moves of one step are of unconnected mentions, and are made together. */
  step: number;
  mention: number;
  from: number;
  to: number;
  /** The rise in the state's score. */
  gain: number;
}

/** Window positions are as in `NcelTrace`. */
export interface FactorGraphTrace {
  window: number;
  /** The templates in use. Their contributions add up to `scores`. */
  templates: TemplateTrace[];
  /** [mentions, slots] */
  scores: Float32Array;
  /** [mentions, slots, 2 * window, slots] The score of the pair factors between two candidates. */
  pairScores: Float32Array;
  /** [mentions] 1 where the weights for documents of three mentions or fewer were used. */
  short: Uint8Array;
  /** [mentions] The slot of each mention before the search, and after it; 0 where it has no candidates. */
  start: Int32Array;
  state: Int32Array;
  moves: SearchMove[];
}

/** Handed to `predict` empty, and filled by the models that run. */
export interface Trace {
  ncel?: NcelTrace;
  factorGraph?: FactorGraphTrace;
}

export interface PredictOptions {
  switches?: Switches;
  trace?: Trace;
}
