import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fold } from '../text/fold.ts';
import { hashKey, Shape } from './forms.ts';
import { CONTINUES, encodeGazetteer, Gazetteer, matchPhrases } from './gazetteer.ts';
import { MARGIN, Scanner } from './scanner.ts';

const scanner = new Scanner((form) => form);

function tokensOf(text) {
  const { starts, ends } = scanner.scan(text);
  return starts.map((start, at) => text.slice(start, ends[at])).slice(MARGIN, -MARGIN);
}

describe('Scanner', () => {
  it.each([
    ["O'Neill's U.S. trip, 3.5 km.", ["O'Neill", "'s", 'U.S.', 'trip', ',', '3.5', 'km', '.']],
    ['C++ at www.a.example/x?y or a@b.example', ['C++', 'at', 'www.a.example/x?y', 'or', 'a@b.example']],
    ['Zoe\u0308 🙂東京', ['Zoe\u0308', '🙂', '東京']],
    ['one\r\ntwo\r\n\r\nthree', ['one', 'two', '', 'three']],
  ])('cuts %j', (text, tokens) => {
    expect(tokensOf(text)).toEqual(tokens);
  });

  const texts = fc.string({
    unit: fc.constantFrom(..."aBs1 .,-&'’@/:\n\r\té\u0301𝔸🙂"),
    maxLength: 60,
    size: 'max',
  });

  it('covers all but the spaces, in order, and never cuts a character', () => {
    const law = fc.property(texts, (text) => {
      const tokens = tokensOf(text);
      expect(tokens.join('')).toBe(text.replace(/\s/g, ''));
      expect(tokens.filter((token) => /\p{Cs}/u.test(token))).toEqual([]);
    });
    fc.assert(law, { seed: 1, numRuns: 300 });
  });

  it('reads alike however few spellings it can remember', () => {
    const forgetful = new Scanner((form) => form, 2);
    const law = fc.property(texts, (text) => void expect(forgetful.scan(text)).toEqual(scanner.scan(text)));
    fc.assert(law, { seed: 2, numRuns: 200 });
  });

  // A scanner that took quadratic time over any of these would not finish.
  it.each(['a', 'a.', 'a-', '1,', '_', "a'", '\n', 'a@'])('survives a flood of %j', (piece) => {
    expect(scanner.scan(piece.repeat(100_000)).forms.at(-1).shape).toBe(Shape.boundary);
  });
});

describe('Gazetteer', () => {
  it('gives back every entry, and nothing for other keys', () => {
    const law = fc.property(fc.array(fc.integer({ min: 1, max: 0xffff }), { size: 'large' }), (values) => {
      const entries = new Map(values.map((value, at) => [hashKey(`key ${at}`), value]));
      const gazetteer = new Gazetteer(encodeGazetteer(entries));
      expect([...entries.keys()].map((hash) => gazetteer.get(hash))).toEqual(values);
      expect(gazetteer.get(hashKey('stranger'))).toBe(0);
    });
    fc.assert(law, { seed: 3, numRuns: 30 });
  });

  it.each(["St. Mary's Bay", 'Rolls-Royce', 'Marks & Spencer', 'São\nPaulo', 'CSI: Miami'])(
    'matches %j under its folded form',
    (name) => {
      const words = fold(name).split(' ');
      const entries = new Map([[hashKey(words.slice(0, 2).join(' ')), CONTINUES]]).set(
        hashKey(fold(name)),
        6,
      );
      const { forms, ends } = scanner.scan(`${name} again`);
      const found = [];
      matchPhrases(forms, MARGIN, new Gazetteer(encodeGazetteer(entries)), (_, last) =>
        found.push(ends[last]),
      );
      expect(found).toEqual([name.length]);
    },
  );
});
