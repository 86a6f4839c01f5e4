import { expect, test } from './visit.ts';

const markup = (place: string) => `<img src=x onerror=self.ran=1 data-from=${place}>"'<script>self.ran=1<`;

test('markup in a text, title, note, file name or entity stays text', async ({ visit, page }) => {
  async function expectInert(...places: string[]): Promise<void> {
    for (const place of places) await expect(page.locator('body')).toContainText(`data-from=${place}`);
    await expect(page.locator('[data-from], [onerror], body script, a[href^="javascript" i]')).toHaveCount(0);
  }
  await visit.open();

  await visit.show('Knowledge');
  const entity = { id: 'javascript:self.ran=1', name: markup('entity'), aliases: ['Zorvath'] };
  const entities = JSON.stringify({ ...entity, description: markup('description'), url: entity.id });
  await page
    .getByLabel('Entity file')
    .setInputFiles({ name: `${markup('pack')}.jsonl`, mimeType: '', buffer: Buffer.from(entities) });
  await expect(visit.button('Link a text')).toBeVisible();
  await expectInert();

  await visit.show('Annotate');
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  const record = {
    id: markup('id'),
    text: `Zorvath met Ada. ${markup('text')}`,
    mentions: [
      { start: 0, end: 7 },
      { start: 12, end: 15, title: markup('title'), note: markup('note') },
    ],
  };
  const buffer = Buffer.from(`${JSON.stringify(record)}\n${markup('line')}`);
  const picker = visit.dialog.locator('input[type=file]').first();
  await picker.setInputFiles({ name: `${markup('file')}.jsonl`, mimeType: '', buffer });
  await expectInert('file', 'text');
  await visit.button(/^(Add to|Import \d)/).click();

  await visit.mention('Zorvath').click();
  await expectInert('id', 'text', 'entity', 'description');
  await visit.mention('Ada').click();
  await expect(page.getByLabel('Note')).toHaveValue(markup('note'));
  await expectInert();
  await visit.mention('Zorvath').click();
  await visit.press('g');
  await expect(page.locator('.explain-pane')).toContainText('Zorvath');
  await expectInert();
  for (const view of ['Concordance', 'Review']) {
    await visit.show(view);
    await expectInert('entity');
  }
  expect(await page.evaluate('self.ran')).toBeUndefined();
});
