import { describe, expect, test } from 'vitest';
import { applyEdit } from './edit.ts';
import { markRepeat, unmarkedRepeats, withFound, withSpan } from './marking.ts';
import { surfaceOf } from './model.ts';
import { BY_ME, documentOf, linkTo, surfaces } from './workspace.fixture.ts';

function find(document, ...names) {
  const spans = names.map((name) => ({
    start: document.text.indexOf(name),
    end: document.text.indexOf(name) + name.length,
  }));
  return applyEdit(document, withFound(document, { start: 0, end: document.text.length }, spans))[0];
}

describe('finding mentions again', () => {
  test('replaces earlier finds, and keeps the ids of those that it finds again', () => {
    const first = find(documentOf('Oslo and Rome'), 'Oslo', 'and');
    const second = find(first, 'Oslo', 'Rome');
    expect(surfaces(second)).toEqual(['Oslo', 'Rome']);
    expect(second.mentions[0].id).toBe(first.mentions[0].id);
  });

  test('suggests nothing over what a person marked', () => {
    expect(surfaces(find(documentOf('New [York] and Rome'), 'New York', 'Rome'))).toEqual(['York', 'Rome']);
  });

  test('leaves a rejected suggestion rejected', () => {
    const found = find(documentOf('May we go'), 'May');
    const put = [{ ...found.mentions[0], decision: { verdict: 'rejected', ...BY_ME } }];
    expect(find(applyEdit(found, { put })[0], 'May').mentions).toEqual(put);
  });
});

test('a widened mention swallows suggestions, but not decisions', () => {
  const document = find(documentOf('[Bank] of New [York|New York City]'), 'New');
  const edit = withSpan(document, document.mentions[0], { start: 0, end: document.text.length });
  expect(surfaces(applyEdit(document, edit)[0])).toEqual(['Bank of New York', 'York']);
});

describe('unmarked repeats', () => {
  const repeatsIn = (marked) => {
    const document = documentOf(marked);
    return unmarkedRepeats(document).map((repeat) => `${surfaceOf(document, repeat)}@${repeat.start}`);
  };

  test('are whole words in the same case', () => {
    expect(repeatsIn('[Rome], Romeo, rome, Rome’s')).toEqual(['Rome@19']);
  });

  test('take the longest name, and never lie inside a mention', () => {
    expect(repeatsIn('[York] [New York] New York')).toEqual(['New York@14']);
  });

  test('get the link of the nearest original before them', () => {
    const repeats = unmarkedRepeats(documentOf('[Ajax|AFC Ajax] Ajax [Ajax|Ajax the Great] Ajax'));
    expect(repeats.map((repeat) => markRepeat(repeat, BY_ME).decision)).toEqual([
      linkTo('AFC Ajax'),
      linkTo('Ajax the Great'),
    ]);
  });
});
