import type { Entity, LinkedMention, ModelName, Prediction } from '../linker/types.ts';
import type { Remembered } from './memory.ts';
import { entityKey, type Suggestion, sameEntity } from './model.ts';

/** How many entities a search shows. */
export const SEARCH_RESULTS = 8;

/** An entity that a person can pick for a mention. */
export interface Offer {
  entity: Entity;
  /** Absent where the model did not weigh it. */
  probability?: number;
  /** How often the project has linked this name to it. */
  chosen: number;
}

/** The entities chosen for the name before come first, then the model's other candidates, then `others`. */
export function offersFor(
  prediction: Prediction | undefined,
  remembered: readonly Remembered[],
  others: readonly Entity[] = [],
): Offer[] {
  const offers = new Map<string, Offer>();
  for (const { probability, ...entity } of prediction?.candidates ?? []) {
    offers.set(entityKey(entity), { entity, probability, chosen: 0 });
  }
  for (const entity of others) {
    if (!offers.has(entityKey(entity))) offers.set(entityKey(entity), { entity, chosen: 0 });
  }
  for (const { entity, count } of remembered) {
    if (entity) offers.set(entityKey(entity), { entity, ...offers.get(entityKey(entity)), chosen: count });
  }
  return [...offers.values()].sort((a, b) => Math.sign(b.chosen) - Math.sign(a.chosen));
}

/**
 * The model's answer, unless the name has meant just one other thing in this document, or has mostly
 * meant something that the model cannot weigh.
 */
export function suggestionFrom(
  surface: string,
  predictions: LinkedMention['predictions'],
  model: ModelName,
  remembered: readonly Remembered[],
): Suggestion | undefined {
  const prediction = predictions[model];
  if (!prediction) return undefined;
  const { ncel, 'factor-graph': graph } = predictions;
  const common = { surface, model, contested: !!ncel && !!graph && !sameEntity(ncel.answer, graph.answer) };
  const weighed = (entity: Entity | null): number | undefined =>
    prediction.candidates.find((other) => sameEntity(other, entity))?.probability;
  const here = remembered.filter(({ isHere }) => isHere);
  const isSettled = here.length === 1;
  const usual = (here.at(0) ?? remembered.at(0))?.entity;
  if (
    usual === undefined ||
    sameEntity(prediction.answer, usual) ||
    (!isSettled && weighed(usual) !== undefined)
  ) {
    return { ...common, entity: prediction.answer, probability: prediction.probability };
  }
  const probability = usual ? (weighed(usual) ?? 0) : prediction.nilProbability;
  return { ...common, entity: usual, probability, remembered: true };
}
