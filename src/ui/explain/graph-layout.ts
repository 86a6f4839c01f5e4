import type { Edge, Node } from '../../linker/explanation.ts';
import type { Entity, ModelName } from '../../linker/types.ts';
import { sameEntity } from '../../workspace/model.ts';
import type { Point } from './drawing.ts';
import type { Run, ShownMention } from './run.ts';

export const COLUMN = 172;
export const ROW = 46;
export const HEADER = 36;
/** Between the names and the first row, for the edges that bow over it. */
export const HEADROOM = 40;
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
  return { x: (mention + 0.5) * COLUMN, y: HEADER + HEADROOM + slot * ROW };
}

/** The nodes and edges to draw. Their slots are rows, which for a fixed mention are not the run's. */
export interface Layout {
  columns: GraphNode[][];
  edges: Edge[];
}

/** `open` is a run in which nothing is fixed. A fixed mention keeps the rows that it has there. */
export function layoutOf(run: Run, model: ModelName, open?: Run): Layout {
  const offered = new Map(open?.mentions.map(({ id, candidates }) => [id, candidates]));
  const columns = run.mentions.map((shown, mention) => {
    const { predictions, decision } = shown;
    return outcomesOf(shown, model, offered.get(shown.id)).map(([entity, probability], slot) => ({
      mention,
      slot,
      entity,
      probability,
      chosen: sameEntity(entity, predictions[model].answer),
      decided: decision !== undefined && sameEntity(entity, decision),
    }));
  });
  const rowOf = (node: Node): Node =>
    (run.mentions[node.mention].fixed && columns[node.mention].find(({ chosen }) => chosen)) || node;
  const related = run.edges.filter(({ relatedness }) => relatedness > 0);
  return { columns, edges: related.map((edge) => ({ ...edge, from: rowOf(edge.from), to: rowOf(edge.to) })) };
}

type Outcome = [entity: Entity | null, probability: number];

function outcomesOf(mention: ShownMention, model: ModelName, offered: readonly Entity[] = []): Outcome[] {
  const { answer, nilProbability } = mention.predictions[model];
  if (mention.fixed) {
    const entities = offered.some((entity) => sameEntity(entity, answer)) ? offered : [...offered, answer];
    return entities.map((entity) => [entity, Number(sameEntity(entity, answer))]);
  }
  const outcomes = mention.candidates.map((entity): Outcome => [entity, entity.probabilities[model]]);
  const { decision } = mention;
  if (nilProbability >= LIKELY_NIL || answer === null || decision === null)
    outcomes.push([null, nilProbability]);
  // The person's answer is drawn even where the models were not offered it.
  if (decision && !outcomes.some(([entity]) => sameEntity(entity, decision))) outcomes.push([decision, 0]);
  return outcomes;
}

/** An edge that passes other columns bows over both its ends, so that it is not taken for a chain of short ones. */
export function pathOf({ from, to }: Edge): string {
  const [a, b] = [placeOf(from), placeOf(to)];
  const passed = to.mention - from.mention - 1;
  if (passed === 0) return `M${a.x} ${a.y}L${b.x} ${b.y}`;
  const bow = Math.min(2 * HEADROOM, 52 * Math.sqrt(passed));
  return `M${a.x} ${a.y}Q${(a.x + b.x) / 2} ${Math.min(a.y, b.y) - bow} ${b.x} ${b.y}`;
}
