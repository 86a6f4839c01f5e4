import type { Edge, Explanation, Node } from '../../linker/explanation.ts';

export interface Point {
  x: number;
  y: number;
}

/** Cuts words out of a label's middle until it fits, keeping those that set it apart from its rivals. */
export function clip(text: string, most: number, rivals: readonly { title: string }[] = []): string {
  const words = text.trim().split(/\s+/, most);
  const whole = words.join(' ');
  if (whole.length <= most) return whole;
  const cuts = words
    .flatMap((_, from) =>
      words.slice(from + 2).map((_, i) => [words.slice(0, from + 1), words.slice(from + 2 + i)]),
    )
    .map(([head, tail]) => ({ head: head.join(' '), tail: tail.join(' ') }))
    .filter(({ head, tail }) => `${head} … ${tail}`.length <= most);
  const telling = cuts.find(({ head, tail }) =>
    rivals.every(({ title }) => title === text || !title.startsWith(head) || !title.endsWith(tail)),
  );
  const cut = telling ?? cuts.at(0);
  return cut ? `${cut.head} … ${cut.tail}` : `${[...whole].slice(0, most - 1).join('')}…`;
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
