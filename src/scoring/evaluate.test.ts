import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { evaluate } from './evaluate.ts';
import { MENTION_HEADER, mentionRows } from './mention-table.ts';
import { caveatsOf, reportOf } from './report.ts';
import { reportText } from './report-text.ts';

const REDIRECTS = { Lutetia: 'Paris' };
const LINKS = { Paris: 900, 'Paris, Texas': 10 };
const entity = (title) => ({ namespace: 'wikipedia', id: title, title });

/** Knows every title that does not begin with "Lost", and answers each mention by its words. */
function linker(answers = {}, found = []) {
  const requests = [];
  const predict = (text, span) => {
    const { nil, probability = 0.95, offered = [], pruned = [] } = answers[text.slice(span.start, span.end)];
    const candidates = offered.map(entity);
    const prediction = { answer: nil ? null : candidates[0], probability, candidates };
    return { ...span, predictions: { prior: prediction }, retrieved: [...offered, ...pruned] };
  };
  return {
    requests,
    link: async (asked) => {
      requests.push(...asked);
      return asked.map(({ text, mentions = found }) => ({ mentions: mentions.map((m) => predict(text, m)) }));
    },
    resolve: async ({ id }) => (id.startsWith('Lost') ? undefined : entity(REDIRECTS[id] ?? id)),
    resolveQid: async (qid) => (qid === 'Q90' ? entity('Paris') : undefined),
    describe: async ({ id }) => ({ ...entity(id), links: LINKS[id] ?? 0, related: [] }),
  };
}

/** A document of the given names, each with its label: a title, null, or the fields of a mention. */
function document(labels, id = 'd') {
  let start = 0;
  const mentions = Object.entries(labels).map(([name, label]) => {
    const span = { start, end: start + [...name].length };
    start = span.end + 1;
    return { ...span, ...(typeof label === 'string' || label === null ? { title: label } : label) };
  });
  return { id, text: Object.keys(labels).join(' '), mentions };
}

const run = (engine, gold, options) => evaluate(engine, gold, { models: ['prior'], ...options });
const score = async (...given) => reportOf(await run(...given));

describe('with gold spans', () => {
  const engine = linker({
    a: { offered: ['A'] },
    b: { offered: ['B'], nil: true, probability: 0.55 },
    c: { offered: ['X', 'C'] },
    d: { offered: ['X'], pruned: ['D'], probability: 0.35 },
    e: { offered: ['X'], probability: 0.35 },
    f: { nil: true },
    g: { offered: ['X'], probability: 0.55 },
  });
  const gold = [document({ a: 'A', b: 'B', c: 'C', d: 'D', e: 'Lost E' }), document({ f: null, g: null })];

  test('each figure is its count by hand', async () => {
    const [system] = (await score(engine, gold)).systems;
    expect(system.figures).toEqual({
      accuracy: 2 / 5,
      shownAccuracy: 2 / 7,
      recallBeforePruning: 4 / 5,
      recallAfterPruning: 3 / 5,
      linkF1: 2 / 10,
      gerbilMicroF1: 2 / 7,
      gerbilMacroF1: (1 / 5 + 1 / 2) / 2,
    });
    expect(system.errors).toEqual({
      'false-nil': 1,
      'missed-nil': 1,
      'not-in-pack': 1,
      'candidate-pruned': 1,
      other: 1,
    });
  });

  test('calibration is measured on the shown answers', async () => {
    const { calibration } = (await score(engine, gold)).systems[0];
    expect(calibration.bins.map(({ from, count }) => [from, count])).toEqual([
      [0.3, 2],
      [0.5, 2],
      [0.9, 3],
    ]);
    expect(calibration.error).toBeCloseTo((2 * 0.35 + 2 * 0.55 + 3 * (0.95 - 2 / 3)) / 7);
    expect(calibration).toMatchObject({ confidentLinks: 2, confidentPrecision: 0.5 });
  });

  test('an empty document scores 1 in the macro figure, and one that is not annotated is skipped', async () => {
    const more = [document({ c: 'C' }), { id: 'e', text: '', mentions: [] }, { id: 'p', text: 'plain' }];
    more.push(document({ a: {} }));
    expect((await score(engine, more)).systems[0].figures.gerbilMacroF1).toBe(0.5);
  });

  test('the table has a line for each figure and class', async () => {
    const text = reportText('set', await score(engine, gold));
    expect(text).toContain('set: 2 documents, 7 gold mentions (2 NIL), spans given');
    expect(text).toMatch(/^Accuracy +0\.400$/m);
    expect(text).toMatch(/^Candidate pruned +1$/m);
  });
});

test('the models see spans in UTF-16 and no labels', async () => {
  const engine = linker({ 𝒜: { offered: ['A'] }, b: { offered: ['B'] } });
  const report = await score(engine, [document({ 𝒜: 'A', b: 'B' })]);
  expect(engine.requests[0].mentions).toEqual([
    { start: 0, end: 2 },
    { start: 3, end: 4 },
  ]);
  expect(report.systems[0].figures.accuracy).toBe(1);
});

test('titles are compared after redirects and Wikidata ids, and the rest is counted apart', async () => {
  const paris = { offered: ['Paris'] };
  const engine = linker({ a: paris, b: paris, c: paris, d: paris, e: paris, f: paris });
  const gold = document({
    a: 'lutetia',
    b: { qid: 'Q90' },
    c: { qid: 'Q1' },
    d: {},
    e: { title: 'X', decided: { by: 'me', how: 'bulk' } },
    f: { title: 'X', decided: { by: 'ncel', how: 'model' } },
  });
  const report = await score(engine, [gold]);
  expect(report.leftOut).toEqual({ unresolved: 1, undecided: 1, bulk: 1, suggested: 1 });
  expect(report.systems[0].figures).toMatchObject({ accuracy: 1, linkF1: 1 });
  expect((await score(engine, [gold], { includeBulk: true })).systems[0].figures.accuracy).toBe(2 / 3);
  await expect(score(engine, [document({ d: {} })])).rejects.toThrow(/no gold link.*1 mention undecided/);
});

test('found mentions are scored end to end', async () => {
  const gold = document({ a: 'A', b: null, cc: 'C', d: 'D', x: {}, y: {} });
  gold.mentions.pop();
  const link = (title) => ({ offered: [title] });
  const found = [0, 2, 4, 9, 11].map((start) => ({ start, end: start + 1 }));
  const engine = linker({ a: link('A'), b: { nil: true }, c: link('C'), x: link('X'), y: link('Y') }, found);
  const [system] = (await score(engine, [gold], { detect: true })).systems;
  expect(system.figures).toMatchObject({ linkPrecision: 1 / 3, linkRecall: 1 / 3, detectionF1: 0.5 });
  expect(system.figures.gerbilMicroF1).toBe(4 / 6);
  expect(system.errors).toEqual({ 'wrong-span': 1, undetected: 1, spurious: 2 });
});

test.each([
  ['Kenyan', 'Kenya', 'Kenyans', 'demonym'],
  ['Dutch', 'Netherlands', 'Dutch language', 'demonym'],
  ['Wales', 'Wales national rugby union team', 'Wales', 'metonymy'],
  ['Leeds', 'Leeds', 'Leeds United F.C.', 'metonymy'],
  ['Curie', 'Pierre Curie', 'Marie Curie', 'partial-name'],
  ['Paris', 'Paris, Texas', 'Paris', 'rare-entity'],
  ['Paris', 'Paris', 'Paris, Texas', 'other'],
])('%s for %s, linked to %s, is classed as %s', async (name, gold, chosen, errorClass) => {
  const report = await score(linker({ [name]: { offered: [chosen, gold] } }), [document({ [name]: gold })]);
  expect(report.systems[0].errors).toEqual({ [errorClass]: 1 });
});

describe("another system's file", () => {
  const gold = [document({ a: 'Paris', b: 'B' }, 'one'), document({ c: 'C' }, 'two')];
  const against = (documents) =>
    score(linker(), gold, { models: [], predictions: [{ name: 'f', documents }] });

  test('meets the gold by text, and what it lacks counts against it', async () => {
    const report = await against([document({ a: 'Lutetia', b: { qid: 'Q1' } }, 'renamed')]);
    expect(report.systems[0].figures.accuracy).toBe(1 / 3);
    expect(report.systems[0].calibration).toBeNull();
    expect(caveatsOf(report)).toEqual([
      'f lacks 1 gold document, counted as unanswered.',
      'f gives 1 Wikidata id that the pack cannot resolve.',
    ]);
  });

  test('is blamed for its candidates only where it lists them', async () => {
    const bare = [document({ a: 'Paris, Texas', b: null }), document({ c: 'C' })];
    const [silent] = (await against(bare)).systems;
    expect(silent.figures).toMatchObject({ recallBeforePruning: null, recallAfterPruning: null });
    expect(silent.errors).toEqual({ other: 1, 'false-nil': 1 });

    const listing = (...titles) => ({ title: titles[0], candidates: titles.map((title) => ({ title })) });
    const documents = [document({ a: listing('X', 'Paris'), b: listing('X') })];
    const evaluation = await run(linker(), gold, { models: [], predictions: [{ name: 'f', documents }] });
    expect(evaluation.documents[0].judgements[0]).toMatchObject([
      { rank: 2 },
      { error: 'candidate-missing' },
    ]);
    expect(reportOf(evaluation).systems[0].figures.recallAfterPruning).toBe(1 / 3);
  });

  test('is refused where its text differs', async () => {
    await expect(against([document({ z: 'Z' }, 'one')])).rejects.toThrow(/f: the text of document "one"/);
  });
});

test('a mention that failed to link stops the run', async () => {
  const failing = {
    ...linker(),
    link: async () => [{ mentions: [{ predictions: {}, failed: 'No shard.' }] }],
  };
  await expect(score(failing, [document({ a: 'A' })])).rejects.toThrow('No shard.');
});

test('the CSV is stamped, and a formula in it stays text', async () => {
  const evaluation = await run(linker({ '=1+1': { offered: ['X', 'A'] } }), [document({ '=1+1': 'A' })]);
  const rows = mentionRows('set', evaluation, { pack: 'p', weights: 'w', backend: 'wasm' }, {});
  const [row] = Papa.parse(MENTION_HEADER + [...rows].join(''), { header: true }).data;
  expect(row).toMatchObject({ set: 'set', mention: "'=1+1", gold: 'A', answer: 'X', gold_rank: '2' });
  expect(row).toMatchObject({ right: 'false', pack: 'p', weights: 'w', backend: 'wasm' });
});
