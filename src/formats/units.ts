import { bisect } from '../text/bisect.ts';

/** What a user may say that a file's offsets count. */
export const OFFSET_UNITS = ['code-points', 'utf-16', 'graphemes'] as const;
export type OffsetUnit = (typeof OFFSET_UNITS)[number];

/** `crlf-as-one` is code points in a text that gained Windows line ends after it was annotated. */
export type Unit = OffsetUnit | 'crlf-as-one';

/** Gives the UTF-16 offset for an offset in some unit. */
export type Ruler = (offset: number) => number;

/** Short runs, because the segmenter's time grows with the square of its input's length. */
const MAY_HOLD_CLUSTERS = /\r\n|[ -~]?[^\p{ASCII}]{1,500}/gu;

/** Each stretch that the unit counts as one, and UTF-16 as several: its start and its length. */
function* wideCharacters(text: string, unit: Unit): Generator<[number, number]> {
  if (unit === 'graphemes') {
    const segmenter = new Intl.Segmenter('en');
    for (const run of text.matchAll(MAY_HOLD_CLUSTERS)) {
      for (const { index, segment } of segmenter.segment(run[0])) {
        if (segment.length > 1) yield [run.index + index, segment.length];
      }
    }
  } else if (unit !== 'utf-16') {
    const pattern = unit === 'code-points' ? /[\u{10000}-\u{10ffff}]/gu : /\r\n|[\u{10000}-\u{10ffff}]/gu;
    for (const { index } of text.matchAll(pattern)) yield [index, 2];
  }
}

export function rulerFor(text: string, unit: Unit): Ruler {
  const starts: number[] = [];
  /** `surplus[i]` is how far UTF-16 has run ahead after i wide characters. */
  const surplus = [0];
  for (const [start, length] of wideCharacters(text, unit)) {
    const ahead = surplus[starts.length];
    starts.push(start - ahead);
    surplus.push(ahead + length - 1);
  }
  return (offset) => offset + surplus[bisect(starts.length, (i) => starts[i] < offset)];
}
