import { append } from '../maps.ts';
import { type Span, sameSpan, spanKey } from '../text/span.ts';
import { verdictFor } from './decide.ts';
import { type Edit, isUntouched } from './edit.ts';
import { newId } from './ids.ts';
import { answerOf, type Document, isRejected, type Mention, type Provenance, surfaceOf } from './model.ts';

const WORD = /[\p{L}\p{N}\p{M}]+(?:['’](?![sS]\b)[\p{L}\p{N}\p{M}]+)*/gu;
const WORD_START = /^[\p{L}\p{N}\p{M}]/u;

export function mentionAt(document: Document, span: Span): Mention | undefined {
  return document.mentions.find((mention) => sameSpan(mention, span));
}

/** Tells whether a span overlaps any of the mentions. */
function overlapTest(text: string, mentions: readonly Mention[]): (span: Span) => boolean {
  const covered = new Uint8Array(text.length);
  for (const { start, end } of mentions) covered.fill(1, start, end);
  return ({ start, end }) => covered.subarray(start, end).includes(1);
}

/**
 * Makes `spans` the found mentions of a region. What a person has marked, decided or rejected
 * stays, and nothing is suggested over it.
 */
export function withFound(document: Document, region: Span, spans: readonly Span[]): Edit {
  const replaceable = (mention: Mention): boolean =>
    isUntouched(mention) && mention.start >= region.start && mention.end <= region.end;
  const old = document.mentions.filter(replaceable);
  const overlaps = overlapTest(
    document.text,
    document.mentions.filter((mention) => !replaceable(mention)),
  );
  const oldKeys = new Set(old.map(spanKey));
  const newKeys = new Set(spans.map(spanKey));
  return {
    remove: old.filter((mention) => !newKeys.has(spanKey(mention))).map(({ id }) => id),
    put: spans
      .filter((span) => !oldKeys.has(spanKey(span)) && !overlaps(span))
      .map(({ start, end }) => ({ id: newId(), start, end, found: true })),
    fields: { marked: true },
  };
}

/** Gives a mention new edges. Suggestions that it now swallows go, as does a rejection of the new span. */
export function withSpan(document: Document, mention: Mention, span: Span): Edit {
  const { found: _, ...kept } = mention;
  const swallowed = document.mentions.filter((other) => {
    if (other.id === mention.id || other.start < span.start || other.end > span.end) return false;
    return isUntouched(other) || (isRejected(other) && sameSpan(other, span));
  });
  return { remove: swallowed.map(({ id }) => id), put: [{ ...kept, start: span.start, end: span.end }] };
}

export interface Repeat extends Span {
  /** The nearest mention before it with the same words, or else the first. */
  original: Mention;
}

/** The places where a mention's very words stand again, unmarked. */
export function unmarkedRepeats(document: Document): Repeat[] {
  const { text } = document;
  const live = document.mentions.filter((mention) => !isRejected(mention));
  const names = new Map<string, Mention>();
  for (const mention of live.toReversed()) names.set(surfaceOf(document, mention), mention);
  const byFirstWord = namesByFirstWord(names.keys());
  const overlaps = overlapTest(text, document.mentions);
  const repeats: Repeat[] = [];
  let passed = 0;
  for (const word of text.matchAll(wordsLike(byFirstWord.keys()))) {
    const begun = byFirstWord.get(word[0]);
    if (!begun) continue;
    for (; live[passed]?.start < word.index; passed++)
      names.set(surfaceOf(document, live[passed]), live[passed]);
    for (const { name, offset } of begun) {
      const span = { start: word.index - offset, end: word.index - offset + name.length };
      if (span.start < (repeats.at(-1)?.end ?? 0) || !text.startsWith(name, span.start)) continue;
      if (overlaps(span) || WORD_START.test(text.slice(span.end, span.end + 2))) continue;
      repeats.push({ ...span, original: names.get(name) as Mention });
    }
  }
  return repeats;
}

/** Matches only words that begin as one of these does, which passes over most of a text. */
function wordsLike(words: Iterable<string>): RegExp {
  const initials = [...new Set(Array.from(words, ([initial]) => initial))].join('');
  return new RegExp(`(?=[${initials}])(?<![\\p{L}\\p{N}\\p{M}]['’]?)${WORD.source}`, 'gu');
}

/** The longest first, each with the offset of that word in it. */
function namesByFirstWord(names: Iterable<string>): Map<string, { name: string; offset: number }[]> {
  const index = new Map<string, { name: string; offset: number }[]>();
  for (const name of [...names].sort((a, b) => b.length - a.length)) {
    const [first] = name.matchAll(WORD);
    if (first) append(index, first[0], { name, offset: first.index });
  }
  return index;
}

/** A mention for a repeat, with its original's answer if that has one. */
export function markRepeat({ start, end, original }: Repeat, provenance: Provenance): Mention {
  const answer = answerOf(original);
  return {
    id: newId(),
    start,
    end,
    ...(answer !== undefined && { decision: { ...verdictFor(answer), ...provenance } }),
  };
}
