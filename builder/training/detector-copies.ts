import type { Random } from '../../src/random.ts';
import type { Span } from '../../src/text/span.ts';
import type { Labelled } from './detector-labels.ts';

/** Each gives the same names as other people would have typed them. Those that cut the text move the spans. */
type Restyle = (document: Labelled, random: Random) => Labelled;

const SENTENCE = /[^.!?\n]+/g;
const CAPITALISED = /[A-Z][a-z]{4,}/g;
const SMALL_WORD = /^(?:a|an|and|as|at|but|by|for|from|in|of|on|or|the|to|with|s)$/;

/** Leaves alone the few letters, such as "ß", whose other case has another length. */
function recased(text: string, recase: (text: string) => string): string {
  const changed = recase(text);
  return changed.length === text.length ? changed : text;
}

const upper = (text: string): string => recased(text, (all) => all.toUpperCase());
const lower = (text: string): string => recased(text, (all) => all.toLowerCase());

const allLower: Restyle = ({ text, spans }) => ({ text: lower(text), spans });

/** As in a hasty post: sentences begin with capitals, and most names do not, or only in their first word. */
const hasty: Restyle = ({ text, spans }, random) => {
  let written = '';
  const share = random();
  for (const { start, end } of spans) {
    const name = text.slice(start, end);
    const kept = random() < share ? Number(name.includes(' ') && random() < 0.4) : name.length;
    written += text.slice(written.length, start) + name.slice(0, kept) + lower(name.slice(kept));
  }
  return { text: written + text.slice(written.length), spans };
};

const headlines: Restyle = ({ text, spans }, random) => {
  const small = random() < 0.7;
  const titled = (sentence: string): string =>
    sentence.replace(/(?<![\p{L}'’])\p{Ll}+/gu, (word) =>
      small && SMALL_WORD.test(word) ? word : upper(word[0]) + word.slice(1),
    );
  const restyle = random() < 0.5 ? upper : titled;
  return {
    text: text.replace(SENTENCE, (sentence) => (random() < 0.6 ? restyle(sentence) : sentence)),
    spans,
  };
};

/** Capitals for stress, as in "this is NOT fine". */
const emphatic: Restyle = ({ text, spans }, random) => ({
  text: text.replace(/(?<= )[a-z]{3,}(?=[ .,!])/g, (word) => (random() < 0.04 ? upper(word) : word)),
  spans,
});

const wrapped: Restyle = ({ text, spans }, random) => {
  const line = new RegExp(`(.{1,${25 + Math.floor(random() * 70)}})[ \n]`, 'g');
  return { text: text.replace(line, '$1\n'), spans };
};

/** A sentence a line with no full stop, as in notes, headlines and chat. */
const unpunctuated: Restyle = ({ text, spans }) => {
  const inName = (at: number): boolean => spans.some(({ start, end }) => at >= start && at < end);
  return {
    text: text.replace(/(?<=\p{L}{4} ?)\. (?=\p{Lu})/gu, (stop, at) => (inName(at) ? stop : ' \n')),
    spans,
  };
};

/** The names alone, one a line. */
const listed: Restyle = (document) => {
  let text = '';
  const spans: Span[] = [];
  for (const { start, end } of document.spans.slice(0, 12)) {
    spans.push({ start: text.length, end: text.length + end - start });
    text += `${document.text.slice(start, end)}\n`;
  }
  return { text, spans };
};

/** A sentence or two, which have no other uses of a word to go by. */
export const excerpt: Restyle = ({ text, spans }, random) => {
  const breaks = Array.from(
    text.matchAll(/(?<=\p{L}{3} ?[.!?])\s+|\n+/gu),
    (gap) => gap.index + gap[0].length,
  );
  const edges = [0, ...breaks, text.length];
  const first = Math.floor(random() * (edges.length - 1));
  const [from, to] = [edges[first], edges[first + 1 + Number(random() < 0.3)] ?? text.length];
  return {
    text: text.slice(from, to),
    spans: spans
      .filter(({ start, end }) => start >= from && end <= to)
      .map(({ start, end }) => ({ start: start - from, end: end - from })),
  };
};

/** Begins at a name or at the word before it, as in "Ask Ada" and "Chrome crashed", where a capital says nothing. */
export const fragment: Restyle = ({ text, spans }, random) => {
  const wordsBefore = spans.flatMap(({ start }, i) => {
    const word = /(?<= )[a-z]{3,} $/.exec(text.slice(spans[i - 1]?.end ?? 0, start))?.[0];
    return word && !SMALL_WORD.test(word.trim()) ? start - word.length : [];
  });
  const starts = wordsBefore.length > 0 && random() < 0.8 ? wordsBefore : spans.map(({ start }) => start);
  const from = starts[Math.floor(random() * starts.length)];
  if (from === undefined) return { text, spans };
  return {
    text: upper(text[from]) + text.slice(from + 1),
    spans: spans
      .filter(({ start }) => start >= from)
      .map(({ start, end }) => ({ start: start - from, end: end - from })),
  };
};

/** Wikipedia's names are mostly in the gazetteer. A changed letter turns some into names that it lacks. */
const unheardOf: Restyle = ({ text, spans }, random) => {
  const names = spans.filter(() => random() < 0.3).map(({ start, end }) => text.slice(start, end));
  const chosen = new Set(names.map((name) => name.match(CAPITALISED)?.at(random() < 0.5 ? 0 : -1)));
  const letter = 'bdgklmnprstvz'[Math.floor(random() * 13)];
  const changed = (word: string): string => word.slice(0, 2) + letter + word.slice(3);
  let written = '';
  for (const { start, end } of spans) {
    const name = text
      .slice(start, end)
      .replace(CAPITALISED, (word) => (chosen.has(word) ? changed(word) : word));
    written += text.slice(written.length, start) + name;
  }
  return { text: written + text.slice(written.length), spans };
};

/** Each with its chance. The rest of the time a document is left as it is. */
const CASINGS: [Restyle, number][] = [
  [allLower, 0.25],
  [hasty, 0.07],
  [headlines, 0.15],
  [emphatic, 0.05],
];
const NAMES: [Restyle, number][] = [[unheardOf, 0.2]];
const LAYOUTS: [Restyle, number][] = [
  [wrapped, 0.12],
  [unpunctuated, 0.12],
  [listed, 0.04],
];

export function restyled(document: Labelled, random: Random): Labelled {
  let copy = document;
  for (const choices of [NAMES, LAYOUTS, CASINGS]) {
    let draw = random();
    for (const [restyle, chance] of choices) {
      if (draw >= 0 && draw < chance) copy = restyle(copy, random);
      draw -= chance;
    }
  }
  return copy;
}
