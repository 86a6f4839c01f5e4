import type { DocumentRecord } from '../../src/formats/document.ts';
import { hasCapital, isWord, Shape } from '../../src/mentions/forms.ts';
import { capitalsOf } from '../../src/mentions/gazetteer.ts';
import type { Reading } from '../../src/mentions/reading.ts';
import { MARGIN, type Tokens } from '../../src/mentions/scanner.ts';
import { allowedTags, restrict, type Tagger } from '../../src/mentions/tagger.ts';
import { BEGIN, bestTags, INSIDE, LAST, OUTSIDE, taggedSpans, WHOLE } from '../../src/mentions/tags.ts';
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
 * Whether the labels are all of a text's names and nothing else. Wikipedia's are not: it links a name
 * once, and links common nouns too. Nor are those of corpora that nest their spans.
 */
export function isComplete({ text, spans }: Labelled, reading: Reading): boolean {
  if (spans.some((span, i) => i > 0 && span.start < spans[i - 1].end)) return false;
  const common = spans.filter(({ start, end }) => !/\p{Lu}/u.test(text.slice(start, end)));
  if (common.length > 0.02 * spans.length) return false;
  const tags = tagsOf(reading, spans);
  let names = 0;
  let missed = 0;
  reading.forms.forEach((term, at) => {
    if (!hasCapital(term) || capitalsOf(term.entry) < 6 || term.key.length < 2) return;
    if (tags[at] !== OUTSIDE) names++;
    else if (!reading.opens[at]) missed++;
  });
  return missed <= 1 + 0.25 * names && spans.length > 0;
}

/** The first and last token of a span, where it begins and ends as a name can. */
function tokensOf({ forms, starts, ends }: Tokens, { start, end }: Span): [number, number] | undefined {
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

/** Of spans that overlap, the first is kept. */
export function tagsOf(tokens: Tokens, spans: Span[]): Uint8Array {
  const tags = new Uint8Array(tokens.forms.length).fill(OUTSIDE);
  for (const span of spans) {
    const [first, last] = tokensOf(tokens, span) ?? [];
    if (first === undefined || last === undefined || tags[first] !== OUTSIDE) continue;
    tags.fill(INSIDE, first, last);
    tags[first] = BEGIN;
    tags[last] = first === last ? WHOLE : LAST;
  }
  return tags;
}

/** Keeps the labels that are plainly names, and lets a tagger find the names that were left out. */
export function completed({ text, spans }: Labelled, reading: Reading, tagger: Tagger): Labelled {
  const sure = tagsOf(
    reading,
    spans.filter((span) => isPlainlyName(reading, span)),
  );
  const scores = tagger.score(reading);
  reading.forms.forEach((term, at) => {
    if (sure[at] !== OUTSIDE) restrict(scores, at, 1 << sure[at]);
    else if (term.shape === Shape.lower) restrict(scores, at, (1 << OUTSIDE) | (1 << INSIDE));
  });
  return { text, spans: taggedSpans(reading, bestTags(scores, tagger.weights.transitions)) };
}

/** Not "[[Gettysburg, Pennsylvania]]", "[[President]]" or "[[Roman emperor]]". */
function isPlainlyName(reading: Reading, span: Span): boolean {
  const range = tokensOf(reading, span);
  if (!range) return false;
  const terms = reading.forms.slice(range[0], range[1] + 1);
  const [first, last] = [terms[0], terms[terms.length - 1]];
  if (terms.some((term) => term.shape === Shape.mark && term.key !== '.' && term.key !== 'and')) return false;
  if (!hasCapital(first) || last.shape === Shape.lower || !isWord(last)) return false;
  if (terms.filter((term) => term.shape === Shape.lower).length > 2) return false;
  return (
    terms.length > 1 ||
    capitalsOf(first.entry) === 0 ||
    capitalsOf(first.entry) >= 6 ||
    !isRank(reading, range[0])
  );
}

/** A capitalised common word that opens a sentence, or stands before a name. */
function isRank({ forms, opens }: Reading, at: number): boolean {
  return opens[at] === 1 || hasCapital(forms[at + 1]) || forms[at + 1].key === '.';
}
