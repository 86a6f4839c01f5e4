import { expect, test } from '../harness.ts';
import { Explainer, jsonLines, marked } from './explainer.ts';

const MATCH = { id: 'match', ...marked('[Lyon] beat [Nice] in [Paris].') };
const LINKS = {
  north: ['Olympique Lyonnais', 'OGC Nice', 'Paris'],
  south: ['Olympique Lyonnais', 'Nice', 'Paris'],
};

test('a project is shared out, merged twice without harm, and settled into gold', async ({ page }) => {
  const bench = new Explainer(page);
  const records = async (button) =>
    String(await bench.downloaded(button))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  await bench.open();
  await bench.import([MATCH]);
  await bench.show('Teams');
  await page.getByLabel('Annotators').fill('north, south');
  await page.getByRole('checkbox', { name: 'Include the marked spans' }).check();

  const returned = [];
  for (const [name, titles] of Object.entries(LINKS)) {
    const [record] = await records(page.getByRole('button', { name: `Save the assignment of ${name}` }));
    expect(record).toEqual({ ...MATCH, assignment: name });
    const mentions = record.mentions.map((span, i) => ({ ...span, title: titles[i] }));
    returned.push(jsonLines('export.jsonl', [{ ...record, mentions }]));
  }
  const merge = page.getByRole('button', { name: 'Merge', exact: true });
  await page.getByLabel('Choose returned files').setInputFiles(returned);
  await merge.click();
  await expect(page.getByRole('row', { name: 'north and south' }).locator('td')).toHaveText([
    '1',
    '1.000',
    '3',
    '0.667',
    '0.571',
  ]);
  await page.getByLabel('Choose returned files').setInputFiles(returned[0]);
  await expect(page.getByText('1 document already merged.')).toBeVisible();
  await expect(merge).toBeDisabled();

  await page.getByRole('button', { name: 'Accept 2 undisputed links' }).click();
  await page.getByRole('button', { name: 'OGC Nice north' }).click();
  await expect(page.getByText('0 of 1 difference left')).toBeVisible();
  await bench.expectAccessible('.teams');
  await bench.saved();
  await page.reload();
  await expect(bench.mention('Nice')).toHaveAttribute('data-title', 'OGC Nice');
  expect(await bench.states()).toEqual(['Lyon: accepted', 'Nice: accepted', 'Paris: accepted']);
  await bench.show('Teams');
  const [original] = await records(page.getByRole('button', { name: 'Save the original work of south' }));
  expect(original.mentions.map(({ title }) => title)).toEqual(LINKS.south);
});
