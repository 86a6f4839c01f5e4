import type { Span } from '../text/span.ts';

/** Replaces `start` to `end` with `insert`. A list of them is sorted, and all refer to the old text. */
export interface Splice extends Span {
  insert: string;
}

export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = '';
  let done = 0;
  for (const { start, end, insert } of splices) {
    result += text.slice(done, start) + insert;
    done = end;
  }
  return result + text.slice(done);
}

export function invertSplices(text: string, splices: readonly Splice[]): Splice[] {
  let shift = 0;
  return splices.map(({ start, end, insert }) => {
    const from = start + shift;
    shift += insert.length - (end - start);
    return { start: from, end: from + insert.length, insert: text.slice(start, end) };
  });
}

/** Whether a splice changes the words inside the span, and does not merely move them. */
export function isCut(span: Span, splices: readonly Splice[]): boolean {
  return splices.some(({ start, end }) => start < span.end && end > span.start);
}

/**
 * Where a span lies after the splices, or undefined if its words are gone. Text typed at an edge
 * stays outside, and text that replaces a part of the span stays inside.
 */
export function mapSpan<T extends Span>(span: T, splices: readonly Splice[]): T | undefined {
  let { start, end } = span;
  for (const splice of splices) {
    if (splice.start >= span.end) break;
    const growth = splice.insert.length - (splice.end - splice.start);
    if (splice.start <= span.start && splice.end >= span.end) return undefined;
    if (splice.end <= span.start) start += growth;
    else if (splice.start < span.start) start += growth + splice.end - span.start;
    end += splice.end <= span.end ? growth : splice.start - span.end;
  }
  if (start >= end) return undefined;
  return start === span.start && end === span.end ? span : { ...span, start, end };
}

/** The one splice that turns a text into another, or undefined if they are the same. */
export function differenceOf(old: string, now: string): Splice | undefined {
  if (old === now) return undefined;
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  while (head < shorter && old[head] === now[head]) head++;
  let tail = 0;
  while (tail < shorter - head && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail++;
  return { start: head, end: old.length - tail, insert: now.slice(head, now.length - tail) };
}
