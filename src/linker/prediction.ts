import type { PreparedMention } from '../candidates/assemble.ts';
import type { Prediction } from './types.ts';

/** Turns one mention's [slots + 1] probabilities, NIL last, into what users see. A decision is certain. */
export function predictionOf(
  { candidates: entities, fixed }: PreparedMention,
  row: Float32Array,
): Prediction {
  const candidates = entities
    .map((entity, slot) => ({ ...entity, probability: fixed ? 1 : row[slot] }))
    // Near-ties keep the candidates' order, so that rounding cannot set the backends apart.
    .sort((a, b) => Math.round(1e5 * (b.probability - a.probability)));
  const nilProbability = fixed ? 1 - candidates.length : row[row.length - 1];
  if (candidates.length === 0 || nilProbability > candidates[0].probability) {
    return { answer: null, probability: nilProbability, nilProbability, candidates };
  }
  const { probability, ...answer } = candidates[0];
  return { answer, probability, nilProbability, candidates };
}
