import { expect, test } from 'vitest';
import { clip } from './drawing.ts';

test('a long title keeps the words that its rivals lack', () => {
  const titles = [
    'Wales national rugby team',
    'Wales women’s national rugby team',
    'Wales national football team',
  ];
  const rivals = titles.map((title) => ({ title }));
  expect(titles.map((title) => clip(title, 22, rivals))).toEqual([
    'Wales … rugby team',
    'Wales women’s … team',
    'Wales … football team',
  ]);
  expect(clip('Llanfairpwllgwyngyll', 6)).toBe('Llanf…');
  expect(clip('Isle of\nMan', 11)).toBe('Isle of Man');
});
