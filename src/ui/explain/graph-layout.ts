import type { Edge, Node } from '../../linker/explanation.ts';
import type { Entity, ModelName } from '../../linker/types.ts';
import { sameEntity } from '../../workspace/model.ts';
import type { Point } from './drawing.ts';
import type { Run } from './run.ts';

export const COLUMN = 172;
export const ROW = 42;
export const HEADER = 36;
/** NIL gets a node from this probability up. */
const LIKELY_NIL = 0.05;

export interface GraphNode extends Node {
  /** Null is NIL, which stands after the candidates. */
  entity: Entity | null;
  probability: number;
  /** The model's answer, and the person's. */
  chosen: boolean;
  decided: boolean;
}

/** A column for each mention and a row for each slot, so that no node moves when probabilities do. */
export function placeOf({ mention, slot }: Node): Point {
  return { x: (mention + 0.5) * COLUMN, y: HEADER + 22 + slot * ROW };
}

export function columnsOf({ mentions }: Run, model: ModelName): GraphNode[][] {
  return mentions.map(({ candidates, predictions, decision }, mention) => {
    const { answer, nilProbability } = predictions[model];
    const outcomes = candidates.map((entity): [Entity | null, number] => [
      entity,
      entity.probabilities[model],
    ]);
    if (nilProbability >= LIKELY_NIL || answer === null || decision === null)
      outcomes.push([null, nilProbability]);
    return outcomes.map(([entity, probability], slot) => ({
      mention,
      slot,
      entity,
      probability,
      chosen: sameEntity(entity, answer),
      decided: decision !== undefined && sameEntity(entity, decision),
    }));
  });
}

/** An edge that passes over other columns bows, so that it is not taken for a chain of short ones. */
export function pathOf({ from, to }: Edge): string {
  const [a, b] = [placeOf(from), placeOf(to)];
  const bow = Math.min(56, 26 * Math.sqrt(to.mention - from.mention - 1));
  return `M${a.x} ${a.y}Q${(a.x + b.x) / 2} ${(a.y + b.y) / 2 - bow} ${b.x} ${b.y}`;
}
