import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { shipped } from '../custom/own-pack.fixture.ts';
import { loadDetector } from './detector.ts';
import { encodeOwnNames } from './own-names.ts';

const detector = loadDetector([shipped]);

/** Finds the mentions of a text whose expected ones stand in brackets, and brackets those. */
function rewritten(expected, options?, finder = detector) {
  const text = expected.replace(/[[\]]/g, '');
  return finder
    .detect(text, options)
    .reduceRight(
      (all, { start, end }) => `${all.slice(0, start)}[${all.slice(start, end)}]${all.slice(end)}`,
      text,
    );
}

describe('the shipped mention finder', () => {
  it.each([
    ['names', 'On Monday, President [Emmanuel Macron] met the [Bank of England] in [Lyon], [France].'],
    ['unknown names', 'The report by [Ondrika Velthuysen] was published by [Quarnex Holdings] last year.'],
    ['a headline in capitals', '[BRAZIL] AND [JAPAN] SIGN TRADE DEAL AFTER TALKS IN [NEW YORK]'],
    ['a headline in title case', '[Germany] Plans To Raise Taxes As Prices Fall'],
    ['lower-case text', 'i flew from [los angeles] to [tokyo] and saw [taylor swift] at the airport lol'],
    ['possessives', "[Canada]'s exports rose, and so did [Angela Merkel]’s standing."],
    [
      'a name across a line break',
      'The committee said that it would hold its next meeting in [San\r\nFrancisco] before the end of the year, if enough members can\r\nbe there.',
    ],
    ['names that end in a possessive', "We ate at [McDonald's] with [William]'s sister."],
    ['a surname that is spelt like one', "We asked [McDonald], and got [McDonald]'s answer."],
    ['endings after a comma', 'She left [Nike, Inc] for [Washington, D.C.] and then [Austin], [TX].'],
    ['terms that end in a noun', 'A [French] team wrote about the [Higgs boson] and [Lyme disease].'],
    ['a list', '[Nairobi]\n[Marie Curie]\n[Red Cross]'],
    ['small talk', "Yes, thanks! Um, I'm not sure that Friday works for us."],
    ['emoji and addresses', '🙂 See https://Oslo.example/Paris or visit [Zürich] 🙂'],
  ])('reads %s', (_, text) => {
    expect(rewritten(text)).toBe(text);
  });

  it('finds common nouns only when asked', () => {
    const text = 'In [Peru], the [central bank] said that [inflation] was lower.';
    expect(rewritten(text, { commonNouns: true })).toBe(text);
    expect(rewritten(text)).toBe('In [Peru], the central bank said that inflation was lower.');
  });

  it('gives ordered spans with no space at their edges, whatever came before', () => {
    const fresh = loadDetector([shipped]);
    const piece = fc.constantFrom(
      'New',
      'York',
      'of',
      'paris',
      'UN',
      ' ',
      ' ',
      '\n',
      "'s",
      '.',
      '-',
      '𝔸',
      '1',
    );
    const law = fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const text = pieces.join('');
      const spans = detector.detect(text, { commonNouns: true });
      const edges = [0, ...spans.flatMap(({ start, end }) => [start, end]), text.length];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
      for (const { start, end } of spans) expect(text.slice(start, end)).toMatch(/^\S(?:.*\S)?$/su);
      expect(fresh.detect(text, { commonNouns: true })).toEqual(spans);
    });
    fc.assert(law, { seed: 1, numRuns: 300 });
  });
});

describe("a user's own names", () => {
  const names = [
    'Valve seat grinder',
    'valve seat',
    '1,2-dichloroethane',
    'Will',
    'CAT',
    'Jordan',
    'Tarn, Inc.',
    '42',
  ];
  const file = encodeOwnNames(names);
  const own = { core: (part) => (part === 'names' ? file : undefined), weights: () => undefined };
  const both = loadDetector([shipped, own]);

  it.each([
    'She cleaned the [valve-seat grinder], then each [valve seat], with [1,2-dichloroethane].',
    'He will feed the cat 42 times, said [Will], before the [CAT] arrives.',
    'We saw [Michael Jordan] at [Tarn, Inc]. today.',
  ])('are found as they are meant in %j', (text) => {
    expect(rewritten(text, {}, both)).toBe(text);
  });
});
