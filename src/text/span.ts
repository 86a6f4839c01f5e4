/** A stretch of text, end exclusive: UTF-16 units in the engine and page, code points in files and the API. */
export interface Span {
  start: number;
  end: number;
}

export function compareSpans(a: Span, b: Span): number {
  return a.start - b.start || b.end - a.end;
}

export function spanKey({ start, end }: Span): string {
  return `${start}:${end}`;
}

export function sameSpan(a: Span, b: Span): boolean {
  return a.start === b.start && a.end === b.end;
}

/** Whether a span has whole offsets, is not empty, and lies in a text of this length. */
export function isWithin({ start, end }: Span, length: number): boolean {
  return Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start < end && end <= length;
}
