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
