import type { Span } from '../text/span.ts';

const POSSESSIVE = /['’]s$/i;
const SPACE = /^\s+$/;
/** What a hasty selection catches at its ends. */
const STRAY = /^(?:\s+|[,;:"“”])$/;

export type Edge = 'start' | 'end';

/** Made when needed, since the first segmenter loads data that would hold up the page's start. */
function segmentsOf(text: string, granularity: 'word' | 'grapheme'): Intl.Segments {
  return new Intl.Segmenter('en', { granularity }).segment(text);
}

function segmentAt(segments: Intl.Segments, index: number): Span {
  const found = segments.containing(index) as Intl.SegmentData;
  return { start: found.index, end: found.index + found.segment.length };
}

/** The word, space or sign at an index. A possessive ending counts as a word of its own. */
function wordAt(text: string, index: number): Span {
  const { start, end } = segmentAt(segmentsOf(text, 'word'), index);
  const cut = end - 2;
  if (cut <= start || !POSSESSIVE.test(text.slice(start, end))) return { start, end };
  return index < cut ? { start, end: cut } : { start: cut, end };
}

function widen(span: Span, unitAt: (index: number) => Span): Span {
  return { start: unitAt(span.start).start, end: unitAt(span.end - 1).end };
}

function snapToGraphemes(text: string, span: Span): Span {
  const segments = segmentsOf(text, 'grapheme');
  return widen(span, (index) => segmentAt(segments, index));
}

function trim(text: string, span: Span, pattern: RegExp): Span | undefined {
  const segments = segmentsOf(text, 'grapheme');
  const matches = ({ start, end }: Span): boolean => pattern.test(text.slice(start, end));
  let { start, end } = span;
  while (start < end && matches(segmentAt(segments, start))) start = segmentAt(segments, start).end;
  while (start < end && matches(segmentAt(segments, end - 1))) end = segmentAt(segments, end - 1).start;
  return start < end ? { start, end } : undefined;
}

/** The whole words of a selection, or with `exact` its whole graphemes. Undefined if it holds none. */
export function snapSelection(text: string, selection: Span, exact = false): Span | undefined {
  if (selection.start >= selection.end) return undefined;
  const span = trim(text, snapToGraphemes(text, selection), exact ? SPACE : STRAY);
  if (!span || exact) return span;
  return snapToGraphemes(
    text,
    widen(span, (index) => wordAt(text, index)),
  );
}

/** Moves an edge by one word. Undefined if the text ends there or nothing would be left. */
export function moveEdge(text: string, span: Span, edge: Edge, direction: 1 | -1): Span | undefined {
  let at = span[edge];
  let word: Span;
  do {
    const index = direction > 0 ? at : at - 1;
    if (index < 0 || index >= text.length) return undefined;
    word = wordAt(text, index);
    at = direction > 0 ? word.end : word.start;
  } while (SPACE.test(text.slice(word.start, word.end)));
  return snapSelection(text, { start: span.start, end: span.end, [edge]: at }, true);
}
