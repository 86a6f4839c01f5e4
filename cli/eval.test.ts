import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { lines } from '../src/formats/documents.fixture.ts';
import { folderWith, referent } from './run.fixture.ts';

const trip = (first, second) => ({
  id: 'trip',
  text: '😀 The train left Paris and crossed France.',
  mentions: [
    { start: 17, end: 22, title: first },
    { start: 35, end: 41, title: second },
  ],
});
const FILES = {
  'gold.jsonl': lines(trip('Paris', 'France')),
  'other.jsonl': lines(trip('Rome', 'France')),
};

test('every model and another system are scored, as JSON and as CSV', async (context) => {
  const cwd = folderWith(FILES, context);
  const args = 'eval gold.jsonl --model all --predictions other.jsonl --json --csv rows.csv'.split(' ');
  const { code, stdout } = await referent(args, { cwd });
  const { weights, sets } = JSON.parse(stdout);
  const accuracy = Object.fromEntries(sets[0].systems.map(({ name, figures }) => [name, figures.accuracy]));
  expect(code).toBe(0);
  expect(accuracy).toMatchObject({ prior: 1, 'other.jsonl': 0.5 });
  expect(sets[0].comparisons).toContainEqual(
    expect.objectContaining({ first: 'ncel', second: 'factor-graph' }),
  );
  const csv = readFileSync(join(cwd, 'rows.csv'), 'utf8');
  const rows = Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
  expect(rows).toHaveLength(5 * 2);
  expect(rows.at(-2)).toMatchObject({ mention: 'Paris', answer: 'Rome', right: 'false', weights });
});

test('a gold file is never overwritten with the results', async (context) => {
  const cwd = folderWith(FILES, context);
  const { code, stderr } = await referent(['eval', '--csv', 'gold.jsonl', 'other.jsonl'], { cwd });
  expect([code, stderr]).toEqual([1, expect.stringContaining('ending in .csv')]);
  expect(readFileSync(join(cwd, 'gold.jsonl'), 'utf8')).toBe(FILES['gold.jsonl']);
});
