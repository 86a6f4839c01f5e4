import type { Edge, Explanation, Node } from '../../linker/explanation.ts';

export interface Point {
  x: number;
  y: number;
}

/** Cuts a label to fit. SVG text has no ellipsis of its own. */
export function clip(text: string, most: number): string {
  const characters = [...text.replace(/\s+/g, ' ')];
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : characters.join('');
}

/** A circle's area follows the probability. */
export function radiusOf(probability: number, largest: number): number {
  return Math.max(2.5, largest * Math.sqrt(probability));
}

/** With a true minus sign, and no sign on what rounds to nothing. */
export function signedScore(value: number): string {
  const digits = Math.abs(value).toFixed(2);
  return Number(digits) === 0 ? digits : `${value < 0 ? '−' : '+'}${digits}`;
}

export function sameNode(a: Node | undefined, b: Node | undefined): boolean {
  return !!a && a.mention === b?.mention && a.slot === b.slot;
}

/** The edges that touch a mention, each with its own end as `from`. */
export function edgesOf({ edges }: Explanation, mention: number): Edge[] {
  return edges.flatMap((edge) => {
    if (edge.from.mention === mention) return [edge];
    return edge.to.mention === mention ? [{ ...edge, from: edge.to, to: edge.from }] : [];
  });
}

/** The mentions of a window, its middle one included. */
export function windowAround({ mentions }: Explanation, middle: number, side: number): number[] {
  return [...mentions.keys()].slice(Math.max(0, middle - side), middle + side + 1);
}
