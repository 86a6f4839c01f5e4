import { expect, test } from 'vitest';
import { agreementOf } from './agreement.ts';

const marks = (links) => [...links].map((link, i) => ({ start: i, end: i + 1, link }));

test('kappa matches a two-by-two table worked by hand', () => {
  // 20 A-A, 5 A-B, 10 B-A, 15 B-B: observed 0.7, chance 0.5.
  const first = 'A'.repeat(25) + 'B'.repeat(25);
  const second = 'A'.repeat(20) + 'B'.repeat(5) + 'A'.repeat(10) + 'B'.repeat(15);
  const agreement = agreementOf([[marks(first), marks(second)]]);
  expect(agreement.linkAgreement).toBeCloseTo(0.7);
  expect(agreement.linkKappa).toBeCloseTo(0.4);
});

test('span F1 counts exact spans, and links count only where both answered', () => {
  const first = [...marks('AB'), { start: 5, end: 9, link: 'C' }];
  const second = [...marks(['A', undefined]), { start: 5, end: 8, link: 'C' }, { start: 9, end: 10 }];
  expect(agreementOf([[first, second]])).toMatchObject({ spanF1: 4 / 7, sharedLinks: 1, linkAgreement: 1 });
});

test('figures with nothing to count are null', () => {
  expect(agreementOf([[[], []]])).toMatchObject({ spanF1: null, linkAgreement: null, linkKappa: null });
  expect(agreementOf([[marks('AA'), marks('AA')]]).linkKappa).toBeNull();
});
