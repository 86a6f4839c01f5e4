import { hasCapital, isWord, Shape } from '../../src/mentions/forms.ts';
import { capitalsOf, fameOf, linkedOf, Role, roleOf } from '../../src/mentions/gazetteer.ts';
import type { Term } from '../../src/mentions/lexicon.ts';
import { Casing, type Reading } from '../../src/mentions/reading.ts';
import { MARGIN } from '../../src/mentions/scanner.ts';
import type { Tagger } from '../../src/mentions/tagger.ts';
import { BEGIN, bestTags, LAST, OUTSIDE, TAGS, taggedSpans, WHOLE } from '../../src/mentions/tags.ts';
import { Kind } from '../../src/mentions/word-kinds.ts';
import type { Span } from '../../src/text/span.ts';
import { type Labelled, tagsOf, tokensOf } from './detector-labels.ts';

/** How far, in the tagger's steps, a label and a convention of written English each overrule it. */
const LABEL = 10_000;
const CONVENTION = 120;
const MARKS_IN_NAMES = ['.', '-', 'and'];

/**
 * Keeps the labels that are plainly names, and lets a tagger find the names that were left out. It has
 * seen only one kind of text, so what capitals and marks mean in any edited text guides it.
 */
export function completed({ text, spans }: Labelled, reading: Reading, tagger: Tagger): Labelled {
  const sure = tagsOf(
    reading,
    spans.filter((span) => isPlainlyName(reading, span)),
  );
  const scores = tagger.score(reading);
  for (let at = MARGIN; at < sure.length - MARGIN; at++) {
    const [amount, ...tags] = sure[at] === OUTSIDE ? leaning(reading, at) : [LABEL, sure[at]];
    for (const tag of tags) scores[at * TAGS + tag] += amount;
  }
  return { text, spans: taggedSpans(reading, bestTags(scores, tagger.transitions, reading.open)) };
}

/** An amount to add to the scores of some tags. */
function leaning(reading: Reading, at: number): [amount: number, ...tags: number[]] {
  const term = reading.forms[at];
  if (isInKnownName(reading, at)) {
    const early = at < reading.phraseLast[at] ? [LAST] : [];
    return [-CONVENTION, OUTSIDE, WHOLE, ...early, ...(at > reading.phraseFirst[at] ? [BEGIN] : [])];
  }
  if (term.key === 'and' || term.key === 'or') return [CONVENTION / 2, OUTSIDE];
  if (term.shape === Shape.lower) return [-LABEL, BEGIN, LAST, WHOLE];
  if (!isWord(term)) return MARKS_IN_NAMES.includes(term.key) ? [0] : [CONVENTION, OUTSIDE];
  if (term.kind === Kind.talk || isTitle(reading, at)) return [2 * CONVENTION, OUTSIDE];
  if (term.kind) return [CONVENTION / 2, OUTSIDE];
  const usual = roleOf(term.entry) < Role.before || capitalsOf(term.entry) >= 6;
  return usual && looksLikeName(reading, at) && term.key.length > 1 ? [-CONVENTION, OUTSIDE] : [0];
}

/** Not "May 7" or "Prime Minister". */
function hasNameWord(terms: Term[]): boolean {
  return terms.some((term) => (hasCapital(term) || term.shape === Shape.code) && !term.kind);
}

/** Not "[[Gettysburg, Pennsylvania]]", "[[Senator Baker]]" or "[[Roman emperor]]". */
function isPlainlyName(reading: Reading, span: Span): boolean {
  const range = tokensOf(reading, span);
  if (!range) return false;
  const terms = reading.forms.slice(range[0], range[1] + 1);
  const [first, last] = [terms[0], terms[terms.length - 1]];
  if (terms.some(({ shape, key }) => shape === Shape.mark && !MARKS_IN_NAMES.includes(key))) return false;
  if (!hasCapital(first) && first.shape !== Shape.code) return false;
  if (last.shape === Shape.lower || !isWord(last) || !hasNameWord(terms)) return false;
  if (isTitle(reading, range[0]) && !isInKnownName(reading, range[0])) return false;
  if (terms.length > 1) return terms.filter((term) => term.shape === Shape.lower).length <= 2;
  return first.shape === Shape.code || capitalsOf(first.entry) === 0 || looksLikeName(reading, range[0]);
}

/** In a phrase that is mostly capitalised and often linked, and is capitalised here. */
function isInKnownName(reading: Reading, at: number): boolean {
  const { forms, phrase, phraseFirst, phraseLast } = reading;
  if (capitalsOf(phrase[at]) < 6 || linkedOf(phrase[at]) < 4) return false;
  const [first, last] = [phraseFirst[at], phraseLast[at]];
  if (!looksLikeName(reading, first) && capitalsOf(forms[first].entry) < 3) return false;
  if (!hasCapital(forms[first]) || !isWord(forms[last]) || forms[last].shape === Shape.lower) return false;
  // "Queen Victoria" is a name, and "President Carter" a title and a name.
  if (forms[first].kind === Kind.title && fameOf(phrase[at]) < 2) return false;
  return hasNameWord(forms.slice(first, last + 1));
}

/** "Senator" or "Dr." before a name, but not the surname in "Carole King Live". */
function isTitle({ forms }: Reading, at: number): boolean {
  const [before, term] = [forms[at - 1], forms[at]];
  if (term.kind !== Kind.title || (hasCapital(before) && roleOf(before.entry) === Role.first)) return false;
  return hasCapital(forms[at + (forms[at + 1].key === '.' && term.key.length <= 4 ? 2 : 1)]);
}

/** It has a capital that the writer chose, or one that it nearly always has. */
function looksLikeName({ forms, opens, casing }: Reading, at: number): boolean {
  if (!hasCapital(forms[at]) || casing[at] !== Casing.standard) return false;
  const follows = isWord(forms[at - 1]) || forms[at - 1].key === ',';
  return (follows && !opens[at]) || capitalsOf(forms[at].entry) >= 6;
}
