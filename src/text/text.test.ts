import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fold } from './fold.ts';
import { Offsets } from './offsets.ts';
import { bareTitle, normaliseTitle } from './titles.ts';
import { words } from './tokens.ts';

const seeded = { seed: 1, numRuns: 200 };
const anyText = fc.string({ unit: 'binary', maxLength: 30 });

describe('fold', () => {
  it.each([
    ['U.S.', 'us'],
    ['São  Tomé\n', 'sao tome'],
    ['Wicket-keeper', 'wicket keeper'],
    ['O’Neill', 'oneill'],
    ['Łódź & Straße', 'lodz and strasse'],
    ['C++', 'c++'],
  ])('turns %j into %j', (name, key) => expect(fold(name)).toBe(key));

  it('gives keys that sort alike in the builder and in the reader', () => {
    const law = fc.property(anyText, anyText, (x, y) => {
      const [a, b] = [fold(x), fold(y)];
      return a < b === Buffer.compare(Buffer.from(a), Buffer.from(b)) < 0;
    });
    fc.assert(law, seeded);
  });
});

describe('offsets', () => {
  it('agree with counting code points', () => {
    const law = fc.property(anyText, (text) => {
      const offsets = new Offsets(text);
      const characters = Array.from(text);
      expect(offsets.length).toBe(characters.length);
      for (let at = 0; at <= characters.length; at++) {
        const unit = characters.slice(0, at).join('').length;
        expect([offsets.toUnits(at), offsets.toCodePoints(unit)]).toEqual([unit, at]);
      }
    });
    fc.assert(law, seeded);
  });
});

describe('words', () => {
  it('keep abbreviations and inner apostrophes, and leave a possessive apart', () => {
    expect(words("The U.S. ship's O'Neill").map(({ key }) => key)).toEqual([
      'the',
      'us',
      'ship',
      's',
      'oneill',
    ]);
  });

  it('stand where their offsets say', () => {
    const law = fc.property(anyText, (text) =>
      words(text, 3).every(({ start, end, key }) => fold(text.slice(start - 3, end - 3)) === key),
    );
    fc.assert(law, seeded);
  });
});

describe('titles', () => {
  it('are spelt as MediaWiki stores them', () => {
    expect(['éclair__cake ', 'ßeta'].map(normaliseTitle)).toEqual(['Éclair cake', 'ßeta']);
  });

  it('lose their qualifier', () => {
    expect(['Wend (river)', 'Wend, Ohio', '(Wend)'].map(bareTitle)).toEqual(['Wend', 'Wend', '(Wend)']);
  });
});
