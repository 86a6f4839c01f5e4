import { expect, test } from 'vitest';
import { fromRecord, toRecord } from './records.ts';
import { article, BY_ME, documentOf, surfaces } from './workspace.fixture.ts';

test('a record comes back as it went in', () => {
  const decided = BY_ME;
  const record = {
    id: '17',
    numericId: true,
    text: '😀 Zoe\u0308\r\nשלום a b c d e',
    finished: true,
    extra: { source: 'chat' },
    mentions: [
      { start: 2, end: 6, title: 'Zoë', type: 'PER', note: 'check', extra: { score: 1 }, decided },
      { start: 8, end: 12, title: null, decided },
      { start: 13, end: 14, qid: 'Q42', decided },
      { start: 15, end: 16, title: 'Our b', namespace: 'own', entityId: '7', decided },
      { start: 17, end: 18, unsure: true, decided },
      { start: 19, end: 20, title: 'D', probability: 0.4, decided: { by: 'ncel', how: 'model' } },
      { start: 21, end: 22 },
    ],
  };
  const document = fromRecord(record, 0);
  expect(surfaces(document)).toEqual(['Zoe\u0308', 'שלום', 'a', 'b', 'c', 'd', 'e']);
  expect(document.mentions.map(({ decision }) => decision?.verdict)).toEqual([
    'link',
    'nil',
    'link',
    'link',
    'unsure',
    undefined,
    undefined,
  ]);
  expect(toRecord(document)).toEqual(record);
});

test('an export leaves rejected mentions out, and never passes a suggestion off as a decision', () => {
  const document = documentOf('[May] in [Rome]');
  const [may, rome] = document.mentions;
  may.decision = { verdict: 'rejected', ...BY_ME };
  const suggestions = new Map([
    [rome.id, { surface: 'Rome', entity: article('Rome'), probability: 0.9, model: 'ncel' }],
  ]);
  expect(toRecord(document).mentions).toEqual([{ start: 7, end: 11 }]);
  expect(toRecord(document, suggestions).mentions).toEqual([
    { start: 7, end: 11, title: 'Rome', probability: 0.9, decided: { by: 'ncel', how: 'model' } },
  ]);
});
