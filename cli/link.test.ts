import { expect, test } from 'vitest';
import { lines } from '../src/formats/documents.fixture.ts';
import { parseLines, referent } from './run.fixture.ts';

const TEXT = '😀 The train left Paris and crossed France.';
const PARIS = { start: 17, end: 22 };

test('each awkward line gets a result or an error that names it, and the rest is linked', async () => {
  const input = `${lines(
    {
      id: 7,
      text: TEXT,
      mentions: [{ ...PARIS, title: 'Rome', wikipediaId: '1', type: 'LOC', seen: 1 }],
      year: 1999,
    },
    { id: 'empty', text: '' },
    { id: 'unknown', text: 'Qzxvqj', mentions: [{ start: 0, end: 6 }] },
    { id: 'outside', text: 'Paris', mentions: [{ start: 3, end: 50 }] },
  )}{"id": "cut", "text\n${lines({ id: 'plain', text: TEXT })}`;
  const { code, stdout, stderr } = await referent(['link', '-'], { input });
  const [given, empty, unknown, outside, plain] = parseLines(stdout);

  expect(given).toMatchObject({
    id: 7,
    year: 1999,
    mentions: [{ ...PARIS, title: 'Paris', type: 'LOC', seen: 1 }],
  });
  const [{ decided, candidates, wikipediaId }] = given.mentions;
  expect(wikipediaId).toBeUndefined();
  expect(decided).toEqual({ by: 'combined', how: 'model' });
  expect(candidates).toEqual(candidates.toSorted((a, b) => b.probability - a.probability));
  expect([empty.mentions, outside.mentions]).toEqual([[], []]);
  expect(unknown.mentions).toMatchObject([{ title: null, candidates: [] }]);
  expect(plain.mentions).toContainEqual(expect.objectContaining({ ...PARIS, title: 'Paris' }));
  expect(code).toBe(1);
  expect(stderr.trim().split('\n')).toEqual([
    'standard input, line 4: error: Span 3–50 of "outside" lies outside the text. Span left out.',
    expect.stringContaining('standard input, line 5: error: Not valid JSON'),
  ]);
});

test('--detect ignores the given spans, and --to marks the links as a named model’s', async () => {
  const input = lines({ id: 'a', text: TEXT, mentions: [{ start: 6, end: 11 }] });
  const { code, stdout } = await referent(['link', '--detect', '--model', 'prior', '--to', 'aida', '-'], {
    input,
  });
  expect(code).toBe(0);
  expect(stdout).toContain(
    '\ntrain\nleft\nParis\tB\tParis\tParis\thttps://en.wikipedia.org/wiki/Paris\t\t\tsuggested by prior\n',
  );
});

test('a text with too many mentions is refused by name, and the others are linked', async () => {
  const input = lines(
    { id: 'a', text: TEXT },
    { id: 'huge', text: 'To Paris, to France. '.repeat(150_000) },
    { id: 'b', text: TEXT },
  );
  const { code, stdout, stderr } = await referent(['link', '-'], { input });
  expect([code, parseLines(stdout).map(({ id }) => id)]).toEqual([1, ['a', 'b']]);
  expect(stderr).toContain('Document "huge": error: Over the limit of 250,000 mentions');
});

test('--jobs changes neither the links nor their order', async () => {
  const records = Array.from({ length: 600 }, (_, id) => ({
    id,
    text: TEXT,
    mentions: id % 50 ? [] : [PARIS],
  }));
  const link = (jobs) => referent(['link', '--jobs', jobs, '-'], { input: lines(...records) });
  const [one, two] = await Promise.all([link('1'), link('4')]);
  expect(parseLines(two.stdout).map(({ id }) => id)).toEqual(records.map(({ id }) => id));
  expect(two).toEqual(one);
});

test.each([
  [['link', 'no-such-file.txt'], 'referent: no-such-file.txt: no such file or folder.'],
  [['link', '--pack', 'src', '-'], 'referent: src is not a pack'],
  [['link', '--model', 'best', '-'], 'Allowed choices are combined, ncel, factor-graph, prior.'],
])('%j fails with a message and no stack trace', async (args, message) => {
  const { code, stdout, stderr } = await referent(args, { input: TEXT });
  expect([code, stdout]).toEqual([1, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});
