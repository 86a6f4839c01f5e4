import { hasCapital, isWord, Shape } from './forms.ts';
import { abbreviationOf, acronymOf, capitalsOf, type Gazetteer, matchPhrases } from './gazetteer.ts';
import type { Term } from './lexicon.ts';
import { MARGIN, type Tokens } from './scanner.ts';

/** What capitals mean in a stretch of text. */
export const Casing = {
  standard: 0,
  /** All capitals, or a capital on every word. */
  headline: 1,
  /** Names are not given capitals. */
  careless: 2,
} as const;

/** The line break before a token, by how the line before it ended. */
const Break = { none: 0, wrapped: 1, short: 2, medium: 3, long: 4 } as const;

/** Bits of `Reading.elsewhere`. */
const CAPITALISED = 1;
const LOWER = 2;

/** A text as the tagger sees it. Each array has one value a token. */
export interface Reading extends Tokens<Term> {
  breaks: Uint8Array;
  /** 1 for a sentence's first word. */
  opens: Uint8Array;
  casing: Uint8Array;
  /** How the word is written in mid-sentence anywhere in the text. */
  elsewhere: Uint8Array;
  /** The entry of the longest known phrase that holds the token, and that phrase's ends. */
  phrase: Uint16Array;
  phraseFirst: Int32Array;
  phraseLast: Int32Array;
  /** 1 where a name might stand. Most tokens are far from any, and are not scored. */
  open: Uint8Array;
}

export function read(tokens: Tokens<Term>, gazetteer: Gazetteer): Reading {
  const { length } = tokens.forms;
  const reading: Reading = {
    ...tokens,
    breaks: new Uint8Array(length),
    opens: new Uint8Array(length),
    casing: new Uint8Array(length),
    elsewhere: new Uint8Array(length),
    phrase: new Uint16Array(length),
    phraseFirst: new Int32Array(length),
    phraseLast: new Int32Array(length),
    open: new Uint8Array(length),
  };
  markBreaks(reading);
  markSentences(reading);
  markCareless(reading);
  markElsewhere(reading);
  markPhrases(reading, gazetteer);
  markOpen(reading);
  return reading;
}

/** Text is taken to be wrapped where a long line nearby breaks before a word in lower case. */
function markBreaks({ forms, starts, ends, lineStarts, breaks }: Reading): void {
  const lengths = lineStarts.map((token, line) => {
    const previous = lineStarts[line - 1] ?? MARGIN;
    let first = token - 1;
    while (first > previous && forms[first - 1].shape !== Shape.boundary) first--;
    return ends[token - 1] - starts[first];
  });
  const runsOn = (line: number): boolean =>
    lengths[line] >= 40 &&
    forms[lineStarts[line]].shape === Shape.lower &&
    forms[lineStarts[line] - 1].key !== '.';
  lineStarts.forEach((token, line) => {
    const length = lengths[line];
    breaks[token] = length < 20 ? Break.short : length < 50 ? Break.medium : Break.long;
    for (let near = Math.max(0, line - 3); near <= Math.min(line + 3, lengths.length - 1); near++) {
      if (runsOn(near) && length > 0.7 * lengths[near]) breaks[token] = Break.wrapped;
    }
  });
}

function endsSentence(forms: Term[], at: number): boolean {
  const { key, shape } = forms[at];
  if (shape !== Shape.mark) return shape === Shape.boundary;
  if (key !== '.') return key === '!' || key === '?';
  const word = forms[at - 1];
  return (
    !isWord(word) || !(abbreviationOf(word.entry) || (word.key.length === 1 && word.shape !== Shape.number))
  );
}

function markSentences(reading: Reading): void {
  const { forms, breaks } = reading;
  let first = MARGIN;
  for (let at = MARGIN; at < forms.length - 1; at++) {
    if (!endsSentence(forms, at) && breaks[at + 1] <= Break.wrapped) continue;
    markSentence(reading, first, at + 1);
    first = at + 1;
  }
}

function markSentence({ forms, opens, casing }: Reading, first: number, end: number): void {
  let words = 0;
  let lower = 0;
  let longLower = 0;
  let upper = 0;
  let raised = 0;
  for (let at = first; at < end; at++) {
    const { shape, key, entry } = forms[at];
    if (shape > Shape.mixed) continue;
    if (words++ === 0) opens[at] = 1;
    else if (shape === Shape.capital && capitalsOf(entry) >= 1 && capitalsOf(entry) <= 3) raised++;
    if (shape === Shape.lower) lower++;
    if (shape === Shape.lower && key.length > 4) longLower++;
    if (shape === Shape.upper && !acronymOf(entry)) upper++;
  }
  const shouted = lower === 0 && upper >= 2 && upper * 2 >= words;
  const titled = longLower === 0 && raised >= 2 && raised > lower;
  if (shouted || titled) casing.fill(Casing.headline, first, end);
}

/** A paragraph is careless if it has no capitals, or most of its sure names lack theirs. */
function markCareless({ forms, casing }: Reading): void {
  let first = MARGIN;
  let capitals = 0;
  let lapses = 0;
  for (let at = MARGIN; at < forms.length - 1; at++) {
    const term = forms[at];
    if (hasCapital(term)) capitals++;
    if (capitalsOf(term.entry) >= 6 && term.key.length > 2) lapses += term.shape === Shape.lower ? 1 : -1;
    if (term.shape !== Shape.boundary) continue;
    if (capitals === 0 || lapses > 0) casing.fill(Casing.careless, first, at);
    first = at + 1;
    capitals = 0;
    lapses = 0;
  }
}

function markElsewhere({ forms, opens, casing, elsewhere }: Reading): void {
  // Words that share a cell share their marks, which is rare enough at this size to be harmless.
  const seen = new Uint8Array(Math.max(4096, 1 << (35 - Math.clz32(forms.length))));
  const cellOf = (term: Term): number => (Math.imul(term.hash, 0x9e3779b1) >>> 4) & (seen.length - 1);
  for (let at = MARGIN; at < forms.length; at++) {
    const term = forms[at];
    if (casing[at] !== Casing.standard) continue;
    if (term.shape === Shape.lower) seen[cellOf(term)] |= LOWER;
    else if (hasCapital(term) && !opens[at]) seen[cellOf(term)] |= CAPITALISED;
  }
  for (let at = MARGIN; at < forms.length; at++) elsewhere[at] = seen[cellOf(forms[at])];
}

/** Where known phrases overlap, one that is mostly capitalised wins, and then the longer. */
function markPhrases(reading: Reading, gazetteer: Gazetteer): void {
  const { forms, casing, phrase, phraseFirst, phraseLast } = reading;
  const rank = (first: number, last: number, entry: number): number =>
    last - first + (isNamePhrase(entry) ? 32 : 0);
  const mark = (first: number, last: number, entry: number): void => {
    for (let at = first; at <= last; at++) {
      const held = phrase[at] ? rank(phraseFirst[at], phraseLast[at], phrase[at]) : 0;
      if (held > rank(first, last, entry)) continue;
      phrase[at] = entry;
      phraseFirst[at] = first;
      phraseLast[at] = last;
    }
  };
  for (let at = MARGIN; at < forms.length - MARGIN; at++) {
    const plain = casing[at] === Casing.standard && isPlain(forms[at]) && isPlain(forms[at + 1]);
    if (!plain) matchPhrases(forms, at, gazetteer, mark);
  }
}

function markOpen({ forms, phrase, open }: Reading): void {
  for (let at = MARGIN; at < forms.length - MARGIN; at++) {
    if ((isPlain(forms[at]) || forms[at].shape >= Shape.year) && !isNamePhrase(phrase[at])) continue;
    open[at - 1] = Number(at > MARGIN);
    open[at] = 1;
    open[at + 1] = Number(at + 1 < forms.length - MARGIN);
  }
}

/** In lower case, as it mostly is. */
function isPlain({ shape, entry }: Term): boolean {
  return shape === Shape.lower && capitalsOf(entry) >= 1 && capitalsOf(entry) <= 3;
}

function isNamePhrase(entry: number): boolean {
  return entry > 0 && (capitalsOf(entry) >= 4 || capitalsOf(entry) === 0);
}
