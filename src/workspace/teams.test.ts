import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyAction } from './action.ts';
import { addDocuments } from './documents.ts';
import { fromRecord, toRecord } from './records.ts';
import { annotatorOf, byAssignment, mergeReturned, originalOf } from './teams-merge.ts';
import { acceptAgreed, agreements, isAgreed, isSettled, questionsOf, settle } from './teams-settle.ts';
import { recordsOf, split } from './teams-split.ts';

const EMPTY = { documents: new Map(), entities: new Map() };
const TEXT = '😀 Paris met Nice in Lyon';
const SPANS = { Paris: [2, 7], Nice: [12, 16], Lyon: [20, 24] };

const apply = (contents, action) => applyAction(contents, action)[0];
const project = (records) =>
  apply(
    EMPTY,
    addDocuments(
      EMPTY,
      records.map((record) => fromRecord(record, 0)),
    ),
  );
const first = (contents) => [...contents.documents.values()][0];
const merge = (contents, ...files) => apply(contents, mergeReturned(contents, files).action);

function returned(annotator, links, { at = '2026-01-01', how = 'single', text = TEXT } = {}) {
  const mentions = Object.entries(links).map(([name, title]) => {
    const [start, end] = SPANS[name];
    return { start, end, title, decided: { by: annotator, how, at } };
  });
  return { annotator, documents: [{ id: 'd', text, mentions }] };
}

const base = project([{ id: 'd', text: TEXT }]);
const north = returned('north', { Paris: 'Paris', Nice: 'OGC Nice', Lyon: 'Lyon' });
const south = returned('south', { Paris: 'Paris', Nice: 'Nice' });

test('a split covers every document, shares as many as asked, and is even', () => {
  const sizes = [
    fc.integer({ min: 1, max: 40 }),
    fc.integer({ min: 2, max: 6 }),
    fc.integer({ min: 0, max: 10 }),
  ];
  const property = fc.property(...sizes, (size, people, tenths) => {
    const { documents } = project(Array.from({ length: size }, (_, i) => ({ id: `d${i}`, text: `${i}` })));
    const names = Array.from({ length: people }, (_, i) => `p${i}`);
    const hands = split([...documents.values()], { names, overlap: tenths / 10, readers: 2 });
    const readers = [...documents.values()].map((d) => hands.filter((h) => h.documents.includes(d)).length);
    expect(readers.filter((count) => count === 2).length).toBe(Math.ceil((tenths * size) / 10));
    expect(readers.every((count) => count === 1 || count === 2)).toBe(true);
    const loads = hands.map((hand) => hand.documents.length);
    expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(1);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(() => split([], { names: ['a', 'A'], overlap: 0, readers: 2 })).toThrow('"A" is there twice');
});

test('an assignment holds no link, and names its annotator when it comes back', () => {
  const hand = { name: 'east', documents: [first(project(south.documents))] };
  expect(recordsOf(hand, true)[0].mentions).toEqual([
    { start: 2, end: 7 },
    { start: 12, end: 16 },
  ]);
  expect(recordsOf(hand, false)[0].mentions).toBeUndefined();
  expect(annotatorOf([toRecord(first(project(recordsOf(hand, true))))])).toBe('east');
  expect(annotatorOf(south.documents)).toBe('south');
  expect(annotatorOf([...north.documents, ...south.documents])).toBeUndefined();
});

test('merging again, or in another order, changes nothing', () => {
  const merged = merge(base, north, south);
  expect(merge(base, south, north, south)).toEqual(merged);
  const again = mergeReturned(merged, [{ ...north, annotator: 'North' }]);
  expect(again.action.changes).toEqual([]);
  expect(again.outcomes).toEqual([{ known: ['d'] }]);
});

test('later work replaces earlier, and never the reverse', () => {
  const later = returned('south', { Paris: 'Paris, Texas' }, { at: '2026-02-01' });
  expect(mergeReturned(base, [south, later, south]).outcomes.flatMap(Object.keys)).toEqual([
    'added',
    'updated',
    'older',
  ]);
  expect(merge(base, south, later)).toEqual(merge(base, later, south));
});

test('another text, and suggestions that nobody reviewed, are left out', () => {
  const files = [
    returned('a', { Paris: 'X' }, { text: `${TEXT}!` }),
    returned('b', { Paris: 'X' }, { how: 'model' }),
  ];
  expect(mergeReturned(base, files).outcomes).toEqual([{ unmatched: ['d'] }, { untouched: ['d'] }]);
});

test('agreement is measured on the shared documents', () => {
  expect(agreements(merge(base, north, south))).toMatchObject([
    { pair: ['north', 'south'], documents: 1, spanF1: 4 / 5, sharedLinks: 2, linkAgreement: 1 / 2 },
  ]);
});

test('a span that someone has yet to decide is no disagreement', () => {
  const halfway = returned('south', { Paris: 'Paris', Nice: undefined, Lyon: undefined });
  const merged = merge(base, north, halfway);
  expect(agreements(merged)).toMatchObject([{ spanF1: 1, sharedLinks: 1, linkAgreement: 1 }]);
  const holders = questionsOf(first(merged)).map(({ opinions }) => opinions.map((one) => one.annotators));
  expect(holders).toEqual([[['north', 'south']], [['north']], [['north']]]);
  const again = { annotator: 'south', documents: originalOf(merged, 'south') };
  expect(mergeReturned(merged, [again]).outcomes).toEqual([{ known: ['d'] }]);
});

test('one file with several assignments is several people’s work', () => {
  const [a, b, c] = ['north', 'south', 'north'].map((assignment) => ({ text: '', extra: { assignment } }));
  expect(byAssignment([a, b, c]).map(annotatorOf)).toEqual(['north', 'south']);
  expect(byAssignment([a, { text: 'added' }, c])).toHaveLength(1);
});

test('settling writes gold and keeps the originals', () => {
  const merged = merge(base, north, south);
  const questions = questionsOf(first(merged));
  expect(questions.map(isAgreed)).toEqual([true, false, false]);
  expect(questions[2].opinions.map(({ verdict }) => verdict.verdict)).toEqual(['link', 'rejected']);
  let gold = apply(merged, acceptAgreed(merged, questions.filter(isAgreed), 'now'));
  gold = apply(
    gold,
    settle(gold, questions[1], { ...questions[1].opinions[0].verdict, by: 'me', how: 'single' }),
  );
  expect(toRecord(first(gold)).mentions).toMatchObject([
    { start: 2, end: 7, title: 'Paris', decided: { by: 'north, south', how: 'imported' } },
    { start: 12, end: 16, title: 'OGC Nice', decided: { by: 'me' } },
  ]);
  expect(questionsOf(first(gold)).map(isSettled)).toEqual([true, true, false]);
  expect(originalOf(gold, 'south')).toMatchObject(south.documents);
});

test('a link that everyone accepted in bulk is still a bulk link', () => {
  const merged = merge(base, returned('a', { Paris: 'Paris' }, { how: 'bulk' }));
  const gold = apply(merged, acceptAgreed(merged, questionsOf(first(merged)), 'now'));
  expect(first(gold).mentions[0].decision.how).toBe('bulk');
});

test('once the text is edited, the returned offsets are not applied to it', () => {
  const edited = { ...first(merge(base, north)), text: `Then ${TEXT}` };
  expect(questionsOf(edited)).toEqual([]);
});
