import type { DocumentRecord } from '../../src/formats/document.ts';
import { hasCapital, isWord, Shape } from '../../src/mentions/forms.ts';
import { capitalsOf } from '../../src/mentions/gazetteer.ts';
import { Casing, type Reading } from '../../src/mentions/reading.ts';
import { MARGIN, type Tokens } from '../../src/mentions/scanner.ts';
import { allowedTags } from '../../src/mentions/tagger.ts';
import { INSIDE, LAST, OUTSIDE, tagName } from '../../src/mentions/tags.ts';
import { bisect } from '../../src/text/bisect.ts';
import { Offsets } from '../../src/text/offsets.ts';
import { compareSpans, type Span } from '../../src/text/span.ts';

/** A text and its names, in UTF-16 units and reading order. */
export interface Labelled {
  text: string;
  spans: Span[];
}

/** What is joined to a name without being part of it, as in "pro-Baghdad" and "Boston-based". */
const PREFIX = /^(?:anti|pro|ex|non)-(?=\p{Lu})/u;
const SUFFIX = /-(?:based|led|born|backed|held|owned|ruled|controlled|[a-z]{4,}ed|[a-z]{4,}ing)$/;

export function labelled({ text, mentions = [] }: DocumentRecord): Labelled {
  const offsets = new Offsets(text);
  const spans = mentions.map((mention) => {
    const { start, end } = offsets.spanToUnits(mention);
    const name = text.slice(start, end);
    return {
      start: start + (PREFIX.exec(name)?.[0].length ?? 0),
      end: end - (SUFFIX.exec(name)?.[0].length ?? 0),
    };
  });
  return { text, spans: spans.sort(compareSpans) };
}

/**
 * Whether a corpus's labels are all of its names and nothing else. Wikipedia's are not: it links a name
 * once, and links common nouns too. Nor are those of corpora that nest their spans.
 */
export function isComplete(corpus: Labelled[], readingOf: (document: Labelled) => Reading): boolean {
  let [labels, odd, names, missed] = [0, 0, 0, 0];
  for (const document of corpus.slice(0, 200)) {
    const { text, spans } = document;
    labels += spans.length;
    odd += spans.filter(
      ({ start, end }, i) => start < spans[i - 1]?.end || !/\p{Lu}/u.test(text.slice(start, end)),
    ).length;
    const reading = readingOf(document);
    const tags = tagsOf(reading, spans);
    reading.forms.forEach((term, at) => {
      if (!hasCapital(term) || capitalsOf(term.entry) < 6 || term.key.length < 2) return;
      if (tags[at] !== OUTSIDE) names++;
      else if (!reading.opens[at]) missed++;
    });
  }
  return odd < 0.02 * labels && missed <= 0.2 * names;
}

/** The first and last token of a span, where it begins and ends as a name can. */
export function tokensOf(
  { forms, starts, ends }: Tokens,
  { start, end }: Span,
): [number, number] | undefined {
  const first = Math.max(
    MARGIN,
    bisect(starts.length, (at) => ends[at] <= start),
  );
  let last = bisect(starts.length, (at) => starts[at] < end) - 1;
  while (last > first && !(allowedTags(forms[last]) & (1 << LAST))) last--;
  if (last < first || !isWord(forms[first])) return undefined;
  return forms.slice(first, last).every((form) => allowedTags(form) & (1 << INSIDE))
    ? [first, last]
    : undefined;
}

/**
 * Where a text gives names their capitals, a name in lower case is worth finding only if it is a known
 * one. To guess at others would mark ordinary words far more often than names.
 */
export function isGuessable(reading: Reading, span: Span): boolean {
  const [first, last] = tokensOf(reading, span) ?? [0, 0];
  const terms = reading.forms.slice(first, last + 1);
  if (reading.casing[first] !== Casing.standard) return true;
  if (terms.some((term) => isWord(term) && term.shape !== Shape.lower)) return true;
  const isPhrase = reading.phraseFirst[first] === first && reading.phraseLast[first] === last;
  return (isPhrase ? [reading.phrase[first]] : terms.map(({ entry }) => entry)).every(
    (entry) => capitalsOf(entry) >= 6,
  );
}

/** Of spans that overlap, the first is kept. */
export function tagsOf(tokens: Tokens, spans: Span[]): Uint8Array {
  const tags = new Uint8Array(tokens.forms.length).fill(OUTSIDE);
  for (const span of spans) {
    const [first, last] = tokensOf(tokens, span) ?? [];
    if (first === undefined || last === undefined || tags[first] !== OUTSIDE) continue;
    tagName(tags, first, last);
  }
  return tags;
}
