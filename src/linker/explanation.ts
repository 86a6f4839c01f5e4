import type { Switches, TemplateTrace } from '../models/trace.ts';
import type { Span } from '../text/span.ts';
import type { BackendName, Entity, ModelName, Prediction } from './types.ts';

export interface ExplainOptions extends Switches {
  /** Candidates a mention: the papers' n and k. */
  slots?: number;
  /** Also runs each model alone and untraced, to time it. */
  timed?: boolean;
}

/** A candidate of a mention. `mention` counts in `Explanation.mentions`, and `slot` in its `candidates`. */
export interface Node {
  mention: number;
  slot: number;
}

/** Two candidates of mentions in each other's window. `from` is of the earlier mention. */
export interface Edge {
  from: Node;
  to: Node;
  /** NCEL's weight for each of `Explanation.edgeKinds`. */
  weights: number[];
  /** The largest of those. */
  relatedness: number;
  /** What the factor graph's pair factors add to a state that holds both. */
  factor: number;
}

export interface ExplainedCandidate extends Entity {
  /** Calibrated, as in the mention's predictions. */
  probabilities: Record<ModelName, number>;
  /** NCEL's attention on each of the mention's `context` words. */
  attention: number[];
  /** Its share among the candidates by NCEL's scores after the encoder, then after each convolution. */
  stages: number[];
  /** The part of `score` that each of `Explanation.templates` gives. */
  contributions: number[];
  /** The factor graph's, with the other mentions in their final state. */
  score: number;
}

export interface ExplainedMention extends Span {
  /** Its place in the request. */
  index: number;
  /** Why it could not be linked. It then has no candidates, and its predictions mean nothing. */
  failed?: string;
  /** In the engine's order, which does not depend on the model. */
  candidates: ExplainedCandidate[];
  predictions: Record<ModelName, Prediction>;
  /** The words that NCEL attends to. */
  context: Span[];
  /** The slot that the factor graph's search starts from. */
  firstSlot: number;
}

interface Move {
  /** Moves of one step are of unconnected mentions, and are made together. */
  step: number;
  mention: number;
  from: number;
  to: number;
  gain: number;
}

/** One real run of every model on one text. Offsets are the request's. */
export interface Explanation {
  /** In reading order. */
  mentions: ExplainedMention[];

  edges: Edge[];
  edgeKinds: string[];
  /** Those in use, some in several parts. */
  templates: Omit<TemplateTrace, 'contributions'>[];
  moves: Move[];
  /** Whether the factor graph used its weights for short documents. */
  short: boolean;
  slots: number;
  /** Neighbouring mentions on each side. */
  windows: { ncel: number; factorGraph: number };
  backend: BackendName;
  /** With `timed`. `candidates` is the retrieval and features that all models share. */
  milliseconds?: Record<ModelName | 'candidates', number>;
}
