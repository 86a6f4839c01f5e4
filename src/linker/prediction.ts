import type { PreparedMention } from '../candidates/assemble.ts';
import { type Candidate, copyEntity, type Entity, type Prediction } from './types.ts';

/** Turns one mention's [slots + 1] probabilities, NIL last, into what users see. A decision is certain. */
export function predictionOf(
  { candidates: entities, fixed }: PreparedMention,
  row: Float32Array,
): Prediction {
  const candidates = entities
    .map((entity, slot) => candidateOf(entity, fixed ? 1 : row[slot]))
    // Near-ties keep the candidates' order, so that rounding cannot set the backends apart.
    .sort((a, b) => Math.round(1e5 * (b.probability - a.probability)));
  const nilProbability = fixed ? 1 - candidates.length : row[row.length - 1];
  if (candidates.length === 0 || nilProbability > candidates[0].probability) {
    return { answer: null, probability: nilProbability, nilProbability, candidates };
  }
  return {
    answer: copyEntity(candidates[0]),
    probability: candidates[0].probability,
    nilProbability,
    candidates,
  };
}

function candidateOf(entity: Entity, probability: number): Candidate {
  const candidate = copyEntity(entity) as Candidate;
  candidate.probability = probability;
  return candidate;
}
