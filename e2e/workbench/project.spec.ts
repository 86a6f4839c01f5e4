import { expect, linksOf, record, test } from './fixture.ts';

test('documents are dropped, renamed, found, filtered and deleted, and both deletions can be undone', async ({
  page,
  workbench,
}) => {
  const { documents, dialog } = workbench;
  const choose = async (menu, item) => {
    await page.getByTitle(menu).click();
    await page.getByRole('menu').getByText(item, { exact: true }).click();
  };
  await workbench.open();
  await choose('Projects', 'New project…');
  await page.keyboard.type('Letters');
  await workbench.press('Enter');
  await expect(page.getByText('Add a text to link')).toBeVisible();
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const texts = {
      'a.txt': 'It rains in Spain.',
      'b.txt': 'It snows in Norway.',
      'c.txt': 'It pours in Ireland.',
    };
    for (const [name, text] of Object.entries(texts)) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  });
  await dialog.getByRole('button', { name: 'Add to “Letters”' }).click();
  await expect(documents).toHaveCount(3);

  await choose('Document actions', 'Rename…');
  await page.keyboard.type('Madrid');
  await workbench.press('Enter');
  await expect(workbench.selected).toHaveAttribute('data-state', 'suggested');
  await workbench.press('a');
  await expect(documents.first()).toHaveText('Madrid1/1');
  await workbench.press('f');
  await expect(page.getByText('1 of 3 finished')).toBeVisible();

  await choose('Filter by status', 'Finished');
  await expect(documents).toHaveText([/Madrid/]);
  await choose('Filter by status', 'All documents');
  await workbench.press('l');
  await page.keyboard.type('POURS in');
  await workbench.press('Enter');
  await expect(documents).toHaveCount(1);
  await expect(workbench.text).toContainText('Ireland');
  await page.getByRole('searchbox').clear();

  await choose('Document actions', 'Delete');
  await expect(documents).toHaveCount(2);
  await page.locator('.toast').getByRole('button', { name: 'Undo' }).click();
  await expect(documents).toHaveCount(3);

  await choose('Projects', 'Delete project');
  await expect(page.getByTitle('Projects')).toHaveText('Examples');
  await choose('Projects', 'Deleted projects…');
  await dialog.getByRole('button', { name: 'Restore' }).click();
  await expect(documents.first()).toHaveText('Madrid1/1');
});

test('a project is linked in the background, reviewed by confidence, and relinked from its concordance', async ({
  page,
  workbench,
}) => {
  await workbench.open();
  const filler = Array.from({ length: 3000 }, (_, i) =>
    record(`filler ${i}`, `[Japan] ${'and so on '.repeat(80)}`),
  );
  await workbench.import(filler);
  await page.getByRole('button', { name: 'Link all documents' }).click();
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText(/Stopped after/)).toBeVisible();

  await workbench.import([
    record('club', '[Ajax|AFC Ajax] won in [Amsterdam].'),
    record('slip', '[Ajax|Ajax the Great] signed [Smith].'),
    record('open', '[Ajax] lost in [Canada].'),
  ]);
  await workbench.show('Review');
  await page.getByRole('button', { name: 'Link all documents' }).click();
  const queue = page.getByRole('listbox', { name: 'Review queue' });
  await expect(queue.getByRole('option')).toHaveCount(4);
  const doubts = await queue
    .locator('[data-probability]')
    .evaluateAll((all) => all.map((bar) => Number(bar.dataset.probability)));
  expect(doubts[0]).toBeLessThan(doubts[3]);
  await workbench.press('u');
  await expect(queue.getByRole('option').first()).toContainText('Unsure');
  await expect(queue.getByRole('option').nth(1)).toHaveAttribute('aria-selected', 'true');
  await page.getByRole('radio', { name: 'Unsure' }).check();
  await expect(queue.getByRole('option')).toHaveCount(1);

  await workbench.show('Concordance');
  await page.getByRole('checkbox', { name: 'Conflicts only' }).check();
  const names = page.getByRole('listbox', { name: 'Names' }).getByRole('option');
  await expect(names).toHaveText([/Ajax\s*2 links/]);
  await page.getByRole('button', { name: 'All 3' }).click();
  await page.getByRole('button', { name: 'Link 3 to' }).click();
  await page.getByRole('menuitem', { name: 'AFC Ajax' }).click();
  await expect(page.getByText('No conflicts')).toBeVisible();
  expect((await workbench.export()).map((exported) => linksOf(exported)[0])).toEqual([
    'Ajax: AFC Ajax (imported)',
    'Ajax: AFC Ajax (propagated)',
    'Ajax: AFC Ajax (propagated)',
  ]);
  await workbench.press('z');
  await expect(names).toHaveCount(1);
});
