import { type Random, seededRandom } from '../random.ts';
import { NAMES } from './names.ts';

/** About as many as in a news story. */
const MENTIONS_A_DOCUMENT = 30;

/** Each word in braces but `topic` is one mention. The first sentence has one, to make up any number. */
const SENTENCES = [
  'Nobody in {place} expected the argument over {topic} to last through the winter.',
  'The plan for {topic} was drawn up by {person}, who left {body} after nine years.',
  '{person} told reporters in {place} that talks with {country} would go on next week.',
  'Officials from {country} and {country} met in {place} to discuss {topic}, but signed nothing.',
  '"We have waited long enough," {surname} said, adding that {body} had not answered two letters.',
  'A study by {institution} found that costs had doubled since work on {topic} began.',
  '{club} beat {club} by two goals, with {person} scoring shortly before half-time.',
  'Shares in {body} fell by four per cent after it closed its factory near {place}.',
  'Born in {place}, {surname} studied law at {institution} and later taught in {country}.',
  'Critics, among them {person}, say that the money would be better spent on {topic}.',
  'The road from {place} to {place} stayed closed while engineers inspected the bridge.',
  '{surname} is expected to travel to {country} before the vote on {topic}.',
  'A spokeswoman for {body} declined to comment, and {institution} could not be reached.',
  'The novel, which {person} set in {place}, has been filmed twice and translated widely.',
];

const SLOT = /{(\w+)}/g;

const mentionsIn = (sentence: string): number => sentence.match(/{(?!topic)/g)?.length ?? 0;

/** Writes a story that names a few people and places again and again, and others once. */
export function story(mentions: number, random: Random, mark = (name: string): string => name): string {
  const any = (names: readonly string[]): string => names[Math.floor(random() * names.length)];
  const compound = (): string => any(NAMES.stem) + any(NAMES.ending);
  const place = (): string => (random() < 0.6 ? any(NAMES.city) : compound());
  const fresh: Record<string, () => string> = {
    place,
    person: () => `${any(NAMES.given)} ${random() < 0.5 ? any(NAMES.family) : compound()}`,
    surname: () => name('person').split(' ')[1],
    country: () => any(NAMES.country),
    body: () => any(NAMES.body),
    institution: () => `${place()} ${any(NAMES.institution)}`,
    club: () => `${place()} ${any(NAMES.club)}`,
    topic: () => any(NAMES.topic),
  };
  const used: Record<string, string[]> = {};
  function name(kind: string): string {
    used[kind] ??= [];
    if (used[kind].length > 0 && random() < 0.35) return any(used[kind].slice(-4));
    const chosen = fresh[kind]();
    used[kind].push(chosen);
    return chosen;
  }
  const sentences: string[] = [];
  for (let left = mentions; left > 0; ) {
    const drawn = any(SENTENCES);
    const sentence = mentionsIn(drawn) <= left ? drawn : SENTENCES[0];
    left -= mentionsIn(sentence);
    sentences.push(
      sentence.replace(SLOT, (_, kind) => (kind === 'topic' ? name(kind) : mark(name(kind)))),
      sentences.length % 8 === 6 ? '\n\n' : ' ',
    );
  }
  return sentences.join('').trim();
}

/** News-like texts with this many names in all. They are the same everywhere, and no model has seen them. */
export function generatedTexts(mentions: number, aDocument = MENTIONS_A_DOCUMENT): string[] {
  const random = seededRandom(mentions);
  return Array.from({ length: Math.ceil(mentions / aDocument) }, (_, d) =>
    story(Math.min(aDocument, mentions - d * aDocument), random),
  );
}
