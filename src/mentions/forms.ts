import { fold } from '../text/fold.ts';

/** How a token is written. The shapes up to `number` are words. */
export const Shape = {
  lower: 0,
  capital: 1,
  upper: 2,
  /** One capital letter. */
  initial: 3,
  /** "iPhone", "McDonald". */
  mixed: 4,
  /** "B52", "3M". */
  code: 5,
  /** Of a script that has no capitals. */
  uncased: 6,
  year: 7,
  number: 8,
  possessive: 9,
  /** A mark with no space on either side, as in "Coca-Cola". */
  joiner: 10,
  mark: 11,
  /** A URL or an e-mail address. */
  address: 12,
  /** What no name crosses: a blank line, a tab, or either end of the text. */
  boundary: 13,
} as const;
export type Shape = (typeof Shape)[keyof typeof Shape];

/** What can be told from a token's spelling alone. */
export interface Form {
  /** The folded word, or the mark itself. */
  key: string;
  shape: Shape;
  hash: number;
  /** BASE to the power of the key's length, with which `extendHash` appends the key. */
  power: number;
}

const BASE = 0x01000193;
const SPACE = 0x20;

/** Tried in order, the commonest first. The scanner spells joiners with a leading space, and boundaries as nothing. */
const SHAPES: [RegExp, Shape][] = [
  [/^[a-z]+$/, Shape.lower],
  [/^[A-Z][a-z]+$/, Shape.capital],
  [/^$/, Shape.boundary],
  [/^ /, Shape.joiner],
  [/^['’]s$/i, Shape.possessive],
  [/^[^\p{L}\p{N}]/u, Shape.mark],
  [/@|:\/\/|^www\./i, Shape.address],
  [/^(?:1\d|20)\d\d$/, Shape.year],
  [/^\P{L}+$|^\d+(?:st|nd|rd|th|s)$/u, Shape.number],
  [/\p{N}/u, Shape.code],
  [/^[^\p{Lu}\p{Ll}]+$/u, Shape.uncased],
  [/^\P{Lu}+$|^I['’](?:m|ve|ll|d)$/u, Shape.lower],
  [/^\p{Lu}\p{M}*$/u, Shape.initial],
  [/^\P{Ll}+$/u, Shape.upper],
  [/^\p{Lu}\P{Lu}+$/u, Shape.capital],
];

export function formOf(token: string): Form {
  const shape = SHAPES.find(([pattern]) => pattern.test(token))?.[1] ?? Shape.mixed;
  const key = keyOf(token, shape);
  let power = 1;
  for (let i = 0; i < key.length; i++) power = Math.imul(power, BASE);
  return { key, shape, hash: hashKey(key), power };
}

function keyOf(token: string, shape: Shape): string {
  if (shape === Shape.address) return '@';
  if (shape !== Shape.mark && shape !== Shape.joiner) return fold(token);
  return token
    .trim()
    .replace(/[“”„«»]/, '"')
    .replace(/[‘’`]/, "'")
    .replace(/[‐‑–—]/, '-')
    .replace('&', 'and');
}

export function isWord({ shape }: Form): boolean {
  return shape <= Shape.number;
}

export function hasCapital({ shape }: Form): boolean {
  return shape >= Shape.capital && shape <= Shape.mixed;
}

/** A polynomial hash, so that a phrase's can be made from its words' with no string built. */
export function hashKey(key: string): number {
  let hash = 0;
  for (let i = 0; i < key.length; i++) hash = (Math.imul(hash, BASE) + key.charCodeAt(i)) | 0;
  return hash;
}

/** The hash of a key with one more word. A possessive joins with no space, as `fold` has it. */
export function extendHash(hash: number, next: Form): number {
  const spaced = next.shape === Shape.possessive ? hash : Math.imul(hash, BASE) + SPACE;
  return (Math.imul(spaced, next.power) + next.hash) | 0;
}

/** One well-spread 32-bit hash of two integers. */
export function mix(a: number, b: number): number {
  let hash = Math.imul(a, 0x9e3779b1) ^ b;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}
