import fc from 'fast-check';
import { expect, test } from 'vitest';
import { moveEdge, snapSelection } from './snap.ts';
import { documentOf } from './workspace.fixture.ts';

function after(marked, change) {
  const { text, mentions } = documentOf(marked);
  const span = change(text, mentions[0]);
  return span && text.slice(span.start, span.end);
}

test.each([
  ['to Ne[w Yo]rk now', 'New York'],
  ['to[ New York, ]now', 'New York'],
  ['in [Dar]win’s time', 'Darwin'],
  ['at [Lord’s] today', 'Lord’s'],
  ['in [Jose]\u0301 too', 'Jose\u0301'],
  ['to [Rome\r]\nnext', 'Rome'],
  ['אל י[רוש]לים עכשיו', 'ירושלים'],
  ['a [👩]‍🚀 flew', '👩‍🚀'],
  ['one[  ]two', undefined],
])('a selection snaps to words: %s', (marked, words) => {
  expect(after(marked, snapSelection)).toBe(words);
});

test('an exact selection may end inside a word', () => {
  expect(after('#[Paris]2024', (text, span) => snapSelection(text, span, true))).toBe('Paris');
});

test.each([
  ['start', -1, 'the New York'],
  ['start', 1, 'York'],
  ['end', -1, 'New'],
  ['end', 1, 'New York Times'],
])('the %s moves by %i word', (edge, direction, words) => {
  expect(
    after('the [New York]\r\nTimes', (text, span) => moveEdge(text, span, edge, direction))?.replace(
      '\r\n',
      ' ',
    ),
  ).toBe(words);
});

test('an edge never leaves the text or crosses the other', () => {
  for (const edge of ['start', 'end']) {
    for (const direction of [1, -1]) {
      expect(after('[Rome]', (text, span) => moveEdge(text, span, edge, direction))).toBeUndefined();
    }
  }
});

test('no selection or move cuts a grapheme', () => {
  const unit = fc.constantFrom('a', 's', '’', ' ', ',', '\r\n', '👩‍🚀', '🇫🇷', '\u0301', 'שָׁ', 'कि', '中');
  const moves = fc.tuple(fc.constantFrom('start', 'end'), fc.constantFrom(1, -1));
  const law = fc.property(
    fc.string({ unit, minLength: 1 }),
    fc.nat(),
    fc.nat(),
    fc.boolean(),
    moves,
    (text, a, b, exact, move) => {
      const [start, end] = [a % text.length, b % (text.length + 1)].sort((x, y) => x - y);
      const edges = [...Array.from(new Intl.Segmenter().segment(text), ({ index }) => index), text.length];
      const snapped = snapSelection(text, { start, end }, exact);
      for (const span of [snapped, snapped && moveEdge(text, snapped, ...move)].filter(Boolean)) {
        expect(edges).toEqual(expect.arrayContaining([span.start, span.end]));
        expect(span.start).toBeLessThan(span.end);
      }
    },
  );
  fc.assert(law, { seed: 4, numRuns: 500 });
});
