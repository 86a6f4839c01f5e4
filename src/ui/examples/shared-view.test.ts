import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromFragment, toFragment } from './shared-view.ts';

const VIEW = {
  version: 1,
  text: 'Paris',
  spans: [[0, 1]],
  tab: 'ncel',
  model: 'ncel',
  threshold: 0.3,
  switches: { window: 2, graph: false },
  pins: [[0, null]],
};

test('any text comes back from a link that needs no escaping', () => {
  const property = fc.property(fc.string({ unit: 'binary', minLength: 1 }), (text) => {
    const fragment = toFragment({ ...VIEW, text });
    expect(fragment).toMatch(/^#view=[\w-]+$/);
    expect(fromFragment(fragment)).toEqual({ ...VIEW, text });
  });
  fc.assert(property, { seed: 1 });
});

test('a link that is cut short, or asks too much, is refused', () => {
  const bad = [{ spans: [[2, 9]] }, { switches: { window: 9999 } }, { text: 'a'.repeat(5000) }];
  for (const fragment of [
    toFragment(VIEW).slice(0, -9),
    ...bad.map((change) => toFragment({ ...VIEW, ...change })),
  ]) {
    expect(() => fromFragment(fragment)).toThrow('This link is damaged');
  }
  expect(fromFragment('#top')).toBeUndefined();
});
