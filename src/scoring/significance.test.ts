import { expect, test } from 'vitest';
import { interval, pairedTest } from './significance.ts';

const documents = (count, part) => Array.from({ length: count }, (_, i) => [part(i), 1]);

test('the interval is near the normal one, and the same on every run', () => {
  const ratios = documents(400, (i) => i % 2);
  const [low, high] = interval(ratios);
  expect(low).toBeCloseTo(0.5 - 1.96 * 0.025, 1.7);
  expect(high).toBeCloseTo(0.5 + 1.96 * 0.025, 1.7);
  expect(interval(ratios)).toEqual([low, high]);
});

test('one document has no interval', () => {
  expect(interval([[3, 4]])).toBeNull();
});

test('the p-value is that of the exact sign test where documents differ by one mention', () => {
  // The first system wins 8 documents and loses 2: p = 2 × (1 + 10 + 45) / 1024.
  const result = pairedTest(
    documents(30, (i) => Number(i < 8 || i >= 10)),
    documents(30, (i) => Number(i >= 8)),
  );
  expect(result.difference).toBeCloseTo(6 / 30);
  expect(result.pValue).toBeCloseTo(112 / 1024, 1.7);
});

test('equal systems do not differ, and many mentions in one document are no evidence', () => {
  const same = documents(20, (i) => i % 2);
  expect(pairedTest(same, same)).toEqual({ difference: 0, interval: [0, 0], pValue: 1 });
  expect(pairedTest([[1000, 1000]], [[0, 1000]]).pValue).toBe(1);
});
