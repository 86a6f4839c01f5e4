import type { Edge, Explanation, Node } from '../../linker/explanation.ts';

export interface Point {
  x: number;
  y: number;
}

/** Cuts a label to fit, from the middle where it can: rival titles begin alike and differ at their ends. */
export function clip(text: string, most: number): string {
  const [first, ...rest] = text.trim().split(/\s+/);
  const whole = [first, ...rest].join(' ');
  const shorter = rest.slice(1).map((_, i) => `${first} … ${rest.slice(i + 1).join(' ')}`);
  const fits = [whole, ...shorter].find(({ length }) => length <= most);
  return fits ?? `${[...whole].slice(0, most - 1).join('')}…`;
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
export function edgesOf({ edges }: Pick<Explanation, 'edges'>, mention: number): Edge[] {
  return edges.flatMap((edge) => {
    if (edge.from.mention === mention) return [edge];
    return edge.to.mention === mention ? [{ ...edge, from: edge.to, to: edge.from }] : [];
  });
}

/** The mentions of a window, its middle one included. */
export function windowAround({ mentions }: Explanation, middle: number, side: number): number[] {
  return [...mentions.keys()].slice(Math.max(0, middle - side), middle + side + 1);
}
