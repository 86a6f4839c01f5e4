import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Shortlist } from './shortlist.ts';

test('keeps what a stable sort of all the items would put first', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(6), { size: 'medium' }), fc.integer({ min: 1, max: 8 }), (scores, most) => {
      const items = scores.map((score, place) => ({ score, place }));
      const shortlist = new Shortlist(most);
      for (const item of items) if (shortlist.admits(item.score)) shortlist.add(item);
      const sorted = items.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
      expect(shortlist.best()).toEqual(sorted.slice(0, most));
    }),
    { seed: 1 },
  );
});
