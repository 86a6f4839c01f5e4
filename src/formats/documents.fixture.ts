import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { compareSpans } from '../text/span.ts';
import { memoryFile } from './input-file.ts';
import { describeProblem } from './problem.ts';
import { readAll } from './read-all.ts';

export const SEEDED = { seed: 20_240_611, numRuns: 60 };

const WORDS = [
  'Oslo',
  'ferry',
  "O'Neill's",
  'U.S.',
  '😀',
  '𝔘𝔫𝔦',
  'Zoe\u0308',
  '👩‍🔬',
  '東京',
  '100%',
  '"so"',
  '&amp;',
];
const SYNTAX = [
  '<b>',
  '\\',
  '\\n',
  '|',
  '_',
  '*',
  'x[1]',
  '->',
  ';',
  '#Text=',
  '-DOCSTART-',
  '=1+1',
  '"""',
  '.',
];
const GAPS = [' ', ' ', ' ', '', '\n', '\r\n', '\t', '\n\n', '\u00a0', '\u2028'];
const TITLES = [
  ...['Oslo', '"Heroes" (album)', '100% Love', 'Per%20cent', "King's College", 'AC/DC', 'What?', 'C# (key)'],
  ...[
    'Zoë 😀',
    'A\\u0041',
    'NIL',
    'Q1',
    '1984',
    'Mission: Impossible',
    'Salt & pepper',
    '+44',
    'A; B*',
    '<b>',
  ],
];
const IDS = [
  'd1',
  'a b',
  'a/b',
  '../up',
  '.hidden',
  'CON',
  '50%25',
  'x (y)',
  'é😀',
  'http://example.org/d',
  'a#b',
  'a.txt',
];

const pick = (list) => fc.constantFrom(...list);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const plain = (value) => JSON.parse(JSON.stringify(value));

const answer = fc.oneof(
  pick(TITLES).map((title) => ({ title })),
  pick([{ title: null }, { qid: 'Q42' }, { title: 'a:b c', namespace: 'own', entityId: 'a:b c' }]),
);
const decision = pick([{}, { decided: { by: 'Ann "A"', how: 'single', at: '2024-01-02T03:04:05Z' } }]);
const suggestion = fc.constant({ probability: 0.25, decided: { by: 'ncel', how: 'model' } });
const link = fc.oneof(
  { weight: 1, arbitrary: fc.constant({}) },
  {
    weight: 4,
    arbitrary: fc.tuple(answer, fc.oneof(decision, suggestion)).map(([a, b]) => ({ ...a, ...b })),
  },
);
const extra = maybe(
  fc.dictionary(
    pick(['source', 'start', 'mentions', 'extra', 'é']),
    pick([1, 'a\r\n"b"', [null], { a: 1 }]),
    { minKeys: 1 },
  ),
);

/** Mentions cover whole words, and may nest, cross and run over line ends. */
const document = fc
  .record({
    words: fc.array(fc.tuple(pick([...WORDS, ...SYNTAX]), pick(GAPS)), { minLength: 1, maxLength: 12 }),
    spans: fc.array(
      fc.record({
        first: fc.nat(),
        more: fc.nat(2),
        link,
        type: maybe(pick(['PER', 'work_of-art'])),
        note: maybe(pick(['a "note"'])),
        extra,
      }),
      { maxLength: 5 },
    ),
    finished: maybe(fc.constant(true)),
    extra,
  })
  .map(({ words, spans, ...fields }) => {
    const upTo = (index) => [...words.slice(0, index).flat().join('')].length;
    const mentions = spans.map(({ first, more, link, ...others }) => {
      const from = first % words.length;
      const last = Math.min(from + more, words.length - 1);
      return { start: upTo(from), end: upTo(last) + [...words[last][0]].length, ...link, ...others };
    });
    const distinct = new Map(mentions.map((mention) => [`${mention.start}:${mention.end}`, mention]));
    return { text: words.flat().join(''), mentions: [...distinct.values()].sort(compareSpans), ...fields };
  });

export const documents = fc
  .tuple(
    fc.shuffledSubarray(IDS, { minLength: 3, maxLength: 3 }),
    fc.array(document, { minLength: 1, maxLength: 3 }),
  )
  .map(([ids, some]) => plain(some.map((one, i) => ({ id: ids[i], ...one }))));

export const wordsOf = ({ text }, { start, end }) => [...text].slice(start, end).join('');

export const zip = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, file]) => [name, typeof file === 'string' ? strToU8(file) : file]),
    ),
  );

export const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** Reads files, given by name, and tells their formats and problems as a user sees them. */
export async function read(files, options = {}) {
  const formats = [];
  const inputs = Object.entries(files).map(([name, content]) => memoryFile(name, content));
  const { documents, problems } = await readAll(inputs, {
    ...options,
    onFile: (format) => formats.push(format),
  });
  return {
    documents,
    formats,
    problems: problems.map((problem) => `${problem.severity} ${describeProblem(problem)}`),
  };
}
