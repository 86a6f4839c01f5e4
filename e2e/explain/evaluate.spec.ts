import Papa from 'papaparse';
import { figureRows } from '../../src/scoring/report-table.ts';
import { score } from '../../src/scoring/score.ts';
import { expect, test } from '../harness.ts';
import { Explainer, engine, jsonLines, marked } from './explainer.ts';

function labelled(id, bracketed, titles) {
  const { text, mentions } = marked(bracketed);
  return { id, text, mentions: mentions.map((span, i) => ({ ...span, title: titles[i] })) };
}

const GOLD = [
  labelled('trip', 'We drove from [Atlanta] through [Georgia] to see [Quillby].', [
    'Atlanta',
    'Georgia (U.S. state)',
    null,
  ]),
  // No name leads to this title, so every model has an error to list.
  labelled('odd', 'They met in [Lyon] and again in [Oslo].', ['Lyon', 'Photosynthesis']),
];

test('a gold file gives the command line’s figures, and an error leads to its mention', async ({ page }) => {
  const bench = new Explainer(page);
  await bench.open();
  await bench.show('Evaluate');
  await page.getByLabel('Add another system’s file').setInputFiles(jsonLines('rival.jsonl', GOLD.slice(1)));
  await page.getByLabel('Choose a gold file').setInputFiles(jsonLines('gold.jsonl', GOLD));

  const models = ['prior', 'ncel', 'factor-graph', 'combined'];
  const predictions = [{ name: 'rival.jsonl', documents: GOLD.slice(1) }];
  const { report, stamp } = await score(await engine(), GOLD, { models, predictions });
  const figures = page.getByRole('table', { name: 'All figures' }).locator('td');
  await expect(figures).toHaveText(figureRows(report).flatMap(({ cells }) => cells));
  await expect(page.getByText('rival.jsonl lacks 1 gold document')).toBeVisible();
  await expect(page.getByRole('row', { name: /^NCEL − Factor graph/ })).toContainText(/p [=<]/);
  await expect(page.locator('.reliability circle')).toHaveCount(
    report.systems.flatMap(({ calibration }) => calibration?.bins ?? []).length,
  );

  const csv = await bench.downloaded(page.getByRole('button', { name: 'Export mentions as CSV' }));
  const rows = Papa.parse(String(csv), { header: true, skipEmptyLines: true }).data;
  expect(rows).toHaveLength(5 * 5);
  expect(rows[0]).toMatchObject({ set: 'gold', system: 'prior', mention: 'Atlanta', ...stamp });

  await page.getByRole('button', { name: /^NCEL, candidate missing/ }).click();
  await bench.expectAccessible('.evaluate');
  await page.getByRole('button', { name: /Gold Photosynthesis/ }).click();
  await expect(bench.selected).toHaveText('Oslo');
  await expect(bench.panel.locator('.pill[data-title=Oslo]')).toBeVisible();
  await bench.show('Evaluate');
  await expect(figures.first()).toBeVisible();
});

test('own decisions are gold, and those made in bulk only on request', async ({ page }) => {
  const bench = new Explainer(page);
  const [trip, odd] = GOLD;
  const inBulk = odd.mentions.map((mention) => ({ ...mention, decided: { by: 'me', how: 'bulk' } }));
  await bench.open();
  await bench.import([trip, { ...odd, mentions: inBulk }]);
  await bench.show('Evaluate');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.getByText(/3 gold mentions.*Left out: 2 mentions accepted in bulk/)).toBeVisible();
  await page.getByRole('checkbox', { name: 'Count links accepted in bulk' }).check();
  await expect(page.getByText('2 documents, 5 gold mentions')).toBeVisible();
});
