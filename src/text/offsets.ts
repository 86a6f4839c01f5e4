import { bisect } from './bisect.ts';
import type { Span } from './span.ts';

const ASTRAL = /[\u{10000}-\u{10ffff}]/gu;

/** Converts the offsets of one text between UTF-16 units and code points. */
export class Offsets {
  /** The text's length in code points. */
  readonly length: number;
  /** UTF-16 offset of each character that takes two units. */
  private readonly pairs: number[];

  constructor(text: string) {
    this.pairs = Array.from(text.matchAll(ASTRAL), (match) => match.index);
    this.length = text.length - this.pairs.length;
  }

  toUnits(codePoint: number): number {
    return codePoint + bisect(this.pairs.length, (i) => this.pairs[i] - i < codePoint);
  }

  /** An offset inside a surrogate pair moves to the pair's start. */
  toCodePoints(unit: number): number {
    return unit - bisect(this.pairs.length, (i) => this.pairs[i] < unit);
  }

  spanToUnits<T extends Span>(span: T): T {
    return { ...span, start: this.toUnits(span.start), end: this.toUnits(span.end) };
  }

  spanToCodePoints<T extends Span>(span: T): T {
    return { ...span, start: this.toCodePoints(span.start), end: this.toCodePoints(span.end) };
  }
}

/** Cuts spans, in code points, out of a text. */
export function slicer(text: string): (span: Span) => string {
  const offsets = new Offsets(text);
  return ({ start, end }) => text.slice(offsets.toUnits(Math.max(0, start)), offsets.toUnits(end));
}
