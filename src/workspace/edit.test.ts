import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { applyEdit, compareMentions } from './edit.ts';
import { surfaceOf } from './model.ts';
import { applySplices, differenceOf, isCut } from './splice.ts';
import { documentOf, surfaces } from './workspace.fixture.ts';

const RUNS = { seed: 4, numRuns: 500 };
const text = fc.string({ unit: fc.constantFrom('a', 'b', ' ', '\r\n', '😀', 'e\u0301', 'ש'), maxLength: 24 });

const editedDocuments = text.chain((body) => {
  const offset = fc.nat(body.length);
  const spans = fc.array(fc.tuple(offset, offset), { maxLength: 8 });
  const cuts = fc.uniqueArray(offset, { maxLength: 6 }).map((all) => all.sort((a, b) => a - b));
  const kinds = fc.array(fc.tuple(fc.boolean(), text), { minLength: 3, maxLength: 3 });
  return fc.tuple(spans, cuts, kinds).map(([pairs, at, inserts]) => ({
    document: documentOf('', {
      text: body,
      mentions: pairs
        .filter(([a, b]) => a !== b)
        .map(([a, b], i) => ({ id: `m${i}`, start: Math.min(a, b), end: Math.max(a, b) }))
        .sort(compareMentions),
    }),
    splices: inserts.slice(0, at.length >> 1).map(([replaces, insert], i) => ({
      start: at[2 * i],
      end: at[2 * i + Number(replaces)],
      insert,
    })),
  }));
});

function typeInto(marked, start, end, insert) {
  return surfaces(applyEdit(documentOf(marked), { splices: [{ start, end, insert }] })[0]);
}

describe('editing the text', () => {
  test('keeps what is typed at either edge outside the mention', () => {
    expect(typeInto('to [Rome] now', 3, 3, 'old ')).toEqual(['Rome']);
    expect(typeInto('to [Rome] now', 7, 7, '’s gate')).toEqual(['Rome']);
  });

  test('keeps a correction inside the mention', () => {
    expect(typeInto('to [New Yrk] now', 8, 8, 'o')).toEqual(['New York']);
    expect(typeInto('to [New York] now', 7, 11, 'Delhi')).toEqual(['New Delhi']);
  });

  test('trims a mention that a deletion runs into', () => {
    expect(typeInto('to [New York] now', 0, 7, '')).toEqual(['York']);
    expect(typeInto('to [New York] now', 6, 13, '')).toEqual(['New']);
  });

  test('drops a mention whose words are gone', () => {
    expect(typeInto('[Rome] and [Paris]', 0, 4, 'Oslo')).toEqual(['Paris']);
  });
});

describe('any edit', () => {
  test('leaves the mentions that it does not cut on their words', () => {
    const law = fc.property(editedDocuments, ({ document, splices }) => {
      const [edited] = applyEdit(document, { splices });
      for (const mention of document.mentions.filter((other) => !isCut(other, splices))) {
        const moved = edited.mentions.find(({ id }) => id === mention.id);
        expect(surfaceOf(edited, moved)).toBe(surfaceOf(document, mention));
      }
      for (const { start, end } of edited.mentions) {
        expect(0 <= start && start < end && end <= edited.text.length).toBe(true);
      }
    });
    fc.assert(law, RUNS);
  });

  test('is undone by its inverse, and redone by the inverse of that', () => {
    const law = fc.property(editedDocuments, ({ document, splices }) => {
      const [edited, inverse] = applyEdit(document, { splices });
      const [undone, again] = applyEdit(edited, inverse);
      expect(undone).toEqual(document);
      expect(applyEdit(undone, again)[0]).toEqual(edited);
    });
    fc.assert(law, RUNS);
  });
});

test('the difference of two texts turns one into the other', () => {
  const law = fc.property(text, text, (old, now) => {
    const splice = differenceOf(old, now);
    expect(applySplices(old, splice ? [splice] : [])).toBe(now);
  });
  fc.assert(law, RUNS);
});
