import type { Random } from '../../src/random.ts';
import type { Target } from '../../src/scoring/targets.ts';
import { compareSpans } from '../../src/text/span.ts';
import type { Lesson, LessonMention } from './lessons.ts';

/** How often each change is made to a whole document, and to an excerpt. */
const CHANGES = [
  { change: shortened, whole: 0.25, excerpt: 0.5 },
  { change: thinned, whole: 0.12, excerpt: 0 },
  { change: lowerCased, whole: 0.04, excerpt: 0.25 },
  { change: partlyDecided, whole: 0.1, excerpt: 0.1 },
];

/** A document gives one excerpt for about this many mentions. */
const MENTIONS_AN_EXCERPT = 10;

/** Two to four capitalised words. */
const LONG_NAME = /^\p{Lu}\S*(?: \p{Lu}\S*){1,3}$/u;

export interface Chance {
  random: Random;
  isPerson(target: Target): boolean;
}

/**
 * Annotated corpora are long, well-cased texts with full names and nothing decided yet. People also link a
 * sentence, a post in lower case, a bare surname or a half-finished document, so the models see those too.
 */
export function variantsOf(original: Lesson, chance: Chance): Lesson[] {
  const { random } = chance;
  const lesson = withRepeats(original, chance);
  const changed = (text: Lesson, kind: 'whole' | 'excerpt'): Lesson =>
    CHANGES.reduce((last, way) => (random() < way[kind] ? way.change(last, chance) : last), text);
  const count = Math.floor(lesson.mentions.length / MENTIONS_AN_EXCERPT + random());
  const excerpts = Array.from({ length: count }, () => changed(excerpt(lesson, random), 'excerpt'));
  return [changed(lesson, 'whole'), ...excerpts];
}

/** Wikipedia links only a name's first use. This marks the later ones, and a person's surname. */
function withRepeats({ text, mentions }: Lesson, { isPerson }: Chance): Lesson {
  const taken = new Uint8Array(text.length);
  for (const { start, end } of mentions) taken.fill(1, start, end);
  const seen = new Set<string>();
  const repeats: LessonMention[] = [];
  for (const { start, end, right } of mentions) {
    const name = text.slice(start, end);
    if (!right || name.length < 3 || seen.has(name)) continue;
    seen.add(name);
    const forms =
      LONG_NAME.test(name) && isPerson(right) ? [name, name.slice(name.lastIndexOf(' ') + 1)] : [name];
    for (const form of forms) {
      for (let at = text.indexOf(form, end); at >= 0; at = text.indexOf(form, at + 1)) {
        const to = at + form.length;
        if (taken.subarray(at, to).includes(1) || !standsAlone(text, at, to)) continue;
        taken.fill(1, at, to);
        repeats.push({ start: at, end: to, right, invented: true });
      }
    }
  }
  return { text, mentions: [...mentions, ...repeats].sort(compareSpans) };
}

/** Whole words, and no part of a longer name. */
function standsAlone(text: string, start: number, end: number): boolean {
  const before = text.slice(Math.max(0, start - 20), start);
  const joinsBefore = /[\p{L}\p{N}-]$|[\p{Ll},] \p{Lu}\p{L}* $/u.test(before);
  return !joinsBefore && !/^[\p{L}\p{N}-]|^ \p{Lu}/u.test(text.slice(end, end + 2));
}

/** A sentence or two around a random mention, at times with that mention alone marked. */
function excerpt({ text, mentions }: Lesson, random: Random): Lesson {
  const chosen = mentions[Math.floor(random() * mentions.length)];
  const ends = Array.from(text.matchAll(/[.!?]\s+|\n\s*/g), (match) => match.index + match[0].length);
  const from = ends.filter((end) => end <= chosen.start).at(random() < 0.3 ? -2 : -1) ?? 0;
  const to = ends.find((end) => end >= chosen.end) ?? text.length;
  const kept = random() < 0.4 ? [chosen] : mentions.filter(({ start, end }) => start >= from && end <= to);
  return {
    text: text.slice(from, to),
    mentions: kept.map((mention) => ({ ...mention, start: mention.start - from, end: mention.end - from })),
  };
}

/** Cuts some long names down to one word: mostly a person's last, and otherwise the first. */
function shortened({ text, mentions }: Lesson, { random, isPerson }: Chance): Lesson {
  let written = '';
  let read = 0;
  let reached = 0;
  const moved = mentions.map((mention, i): LessonMention => {
    const { start, end, right } = mention;
    const shift = written.length - read;
    const overlaps = start < reached || mentions[i + 1]?.start < end;
    reached = Math.max(reached, end);
    const name = text.slice(start, end);
    if (!right || overlaps || !LONG_NAME.test(name) || random() > (isPerson(right) ? 0.7 : 0.15)) {
      return { ...mention, start: start + shift, end: end + shift };
    }
    const word = name.split(' ').at(isPerson(right) && random() < 0.8 ? -1 : 0) as string;
    written += text.slice(read, start) + word;
    read = end;
    return { start: start + shift, end: written.length, right, invented: true };
  });
  return { text: written + text.slice(read), mentions: moved };
}

function thinned({ text, mentions }: Lesson, { random }: Chance): Lesson {
  const share = 0.15 + 0.4 * random();
  return { text, mentions: mentions.filter(() => random() < share) };
}

function lowerCased(lesson: Lesson): Lesson {
  const text = lesson.text.toLowerCase();
  return text.length === lesson.text.length ? { ...lesson, text } : lesson;
}

function partlyDecided({ text, mentions }: Lesson, { random }: Chance): Lesson {
  const share = 0.7 * random();
  const decide = (mention: LessonMention): LessonMention => {
    const known = mention.right !== undefined && !mention.right?.unknown;
    return known && random() < share ? { ...mention, fixed: mention.right } : mention;
  };
  return { text, mentions: mentions.map(decide) };
}
