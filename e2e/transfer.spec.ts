import { readFile } from 'node:fs/promises';
import { AxeBuilder } from '@axe-core/playwright';
import { lines, read, zip } from '../src/formats/documents.fixture.ts';
import { expect, test } from './harness.ts';
import { Workbench } from './workbench/page.ts';

const FERRY = {
  id: '<b>ferry</b>',
  text: '😀 From Oslo\r\nto Bergen with Kari.',
  mentions: [
    { start: 7, end: 11, title: 'Oslo', type: 'LOC', checked: true },
    { start: 16, end: 22 },
    { start: 28, end: 32, qid: 'Q999999999999' },
  ],
  year: 1999,
};

async function drop(page, name, content) {
  const bytes = [...Buffer.from(content)];
  await page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, bytes],
  );
}

async function downloaded(page) {
  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download' }).click();
  const file = await downloading;
  return (await read({ [file.suggestedFilename()]: await readFile(await file.path()) })).documents;
}

const violations = async (page) => (await new AxeBuilder({ page }).include('dialog').analyze()).violations;

test('a dropped zip of many formats is previewed with its problems, then imported', async ({ page }) => {
  const bench = new Workbench(page);
  await bench.open();
  const before = await bench.documents.count();
  const nif = `@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
    <urn:x:triples#char=0,4> a nif:Context ; nif:isString "Rome" .`;
  const files = {
    'a.jsonl': `${lines(FERRY)}{"text": "cut`,
    'b.md': '# Lisbon',
    'c.docx': zip({ 'word/document.xml': '<w:p><w:t>Madrid</w:t></w:p>' }),
    'd.ttl': nif,
  };
  await drop(page, 'mixed.zip', zip(files));

  await expect(bench.dialog.getByRole('status')).toHaveText(
    '4 documents · 3 mentions: 1 linked, 1 by Wikidata id, 1 undecided',
  );
  await expect(bench.dialog.getByRole('heading', { level: 3 })).toHaveText([
    FERRY.id,
    'b',
    'c',
    'urn:x:triples',
  ]);
  await expect(bench.dialog.locator('mark')).toHaveText(['Oslo', 'Bergen', /^Kari/]);
  await expect(bench.dialog.getByRole('list', { name: 'Problems' })).toContainText(
    'mixed.zip/a.jsonl, line 2: Not valid JSON',
  );
  expect(await violations(page)).toEqual([]);
  await expect(page.locator('[role=listbox][aria-label=Documents] [role=option]')).toHaveCount(before);

  // The examples are no place for a person's documents, so the main button leads away from them.
  await expect(bench.dialog.getByRole('button').last()).toHaveText('Import as a new project');
  await bench.dialog.getByRole('button', { name: 'Add to' }).click();
  await expect(bench.documents).toHaveCount(before + 4);
  await expect(bench.mentions).toHaveText(['Oslo', 'Bergen', 'Kari']);
});

test('the text column and the format can be overridden', async ({ page }) => {
  const bench = new Workbench(page);
  await bench.open();
  await drop(page, 'stories.csv', 'key;story\r\nfirst;To Oslo\r\nsecond;To Bergen\r\n');
  await expect(bench.dialog).toContainText('The first row has "key", "story"');
  await expect(bench.dialog.getByRole('button', { name: 'Add to' })).toBeDisabled();

  await bench.dialog.getByLabel('Text field').fill('story');
  await bench.press('Enter');
  await expect(bench.dialog.getByRole('status')).toContainText('2 documents');
  await bench.dialog.getByLabel('Format').selectOption('text');
  await expect(bench.dialog.getByRole('status')).toContainText('1 document ');
});

test('an export keeps what came in, marks suggestions, and says what it loses', async ({ page }) => {
  const bench = new Workbench(page);
  await bench.open();
  await bench.import([FERRY, { id: 'done', text: 'Nothing here.', mentions: [], finished: true }]);
  await expect(bench.mention('Bergen')).toHaveAttribute('data-state', 'suggested');
  const [ferry] = await bench.export();
  expect(ferry).toMatchObject(FERRY);
  expect(ferry.mentions.map(({ title }) => title)).toEqual(['Oslo', undefined, undefined]);

  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(bench.dialog).toContainText('No link is written for 1 undecided mention');
  await bench.dialog.getByLabel('Format').selectOption('aida');
  await expect(bench.dialog).toContainText('1 undecided mention left out');
  expect(await violations(page)).toEqual([]);
  await bench.dialog.getByLabel('Format').selectOption('brat');
  await bench.dialog.getByLabel('Include unreviewed suggestions').check();
  const suggested = (await downloaded(page)).find(({ id }) => id === FERRY.id);
  expect(suggested.mentions.map(({ decided }) => decided?.how)).toEqual([undefined, 'model', undefined]);

  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await bench.dialog.getByLabel('Finished documents only').check();
  expect((await downloaded(page)).map(({ id }) => id)).toEqual(['done']);
});
