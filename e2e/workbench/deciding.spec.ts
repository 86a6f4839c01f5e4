import { expect, linksOf, record, test } from './fixture.ts';

test('search takes addresses and makes entities, and decided names are offered first', async ({
  page,
  workbench,
}) => {
  const { dialog, candidates, inspector } = workbench;
  await workbench.open('/', { annotator: 'first reader' });
  await workbench.import([
    record(
      'one',
      '[Paris] met [Zorblat] and [Quenby]. [Paris] left, and [Paris] sang, but [Paris] is a city.',
    ),
    record('two', '[Paris] is lovely, said [the cat].'),
  ]);
  const card = inspector.getByRole('listitem').filter({ has: page.getByText('Paris', { exact: true }) });
  await expect(card.getByRole('link', { name: 'Wikipedia' })).toHaveAttribute(
    'href',
    'https://en.wikipedia.org/wiki/Paris',
  );
  await expect(card.getByRole('link', { name: 'Wikidata' })).toHaveAttribute('href', /wikidata\.org\/wiki\//);
  await expect(card).toContainText(/Related: \S/);

  await workbench.linkTo('Paris_the_Unheard-of');
  await workbench.press('s');
  await expect(dialog.getByRole('option', { selected: true })).toHaveCount(3);
  await dialog.getByRole('option').last().click();
  await dialog.getByRole('button', { name: 'Apply to 2 mentions' }).click();

  await workbench.press('/');
  await dialog.getByRole('option', { name: 'Create “Zorblat”' }).click();
  await dialog.getByRole('textbox', { name: 'Description' }).fill('our cat');
  await workbench.press('Enter', '/');
  await page.keyboard.insertText('Q4000000042');
  await expect(dialog.getByRole('option')).toContainText(['Not in the pack']);
  await workbench.press('Enter');
  await expect(workbench.mention('Quenby')).toHaveAttribute('data-title', 'Q4000000042');

  await workbench.press('n');
  await expect(candidates.first()).toHaveText('Paris the Unheard-of');
  await workbench.press('j', '/');
  await page.keyboard.type('zorb');
  await dialog.getByRole('option', { name: 'our cat' }).click();

  const [one, two] = await workbench.export();
  expect(linksOf(one).filter((link) => link.startsWith('Paris'))).toEqual([
    'Paris: Paris the Unheard-of (single)',
    'Paris: Paris the Unheard-of (propagated)',
    'Paris: Paris the Unheard-of (propagated)',
    'Paris',
  ]);
  expect(linksOf(two)).toEqual(['Paris', 'the cat: Zorblat (single)']);
  expect(two.mentions[1].entityId).toBe(one.mentions[1].entityId);
  expect(one.mentions[2].qid).toBe('Q4000000042');
  expect(one.mentions[0].decided.by).toBe('first reader');
  expect(Date.now() - Date.parse(one.mentions[0].decided.at)).toBeLessThan(600_000);
});

test('a decision re-scores the rest and shows what changed, and a bulk action is one step', async ({
  page,
  workbench,
}) => {
  await workbench.open();
  await workbench.import([record('trip', '[Paris] is far from [Canada] and [Japan], but [Paris] is home.')]);
  await expect(workbench.mention('Paris', 1)).toHaveAttribute('data-title', 'Paris');
  await workbench.linkTo('Paris,_Texas');
  await expect(workbench.mention('Paris', 1)).toHaveAttribute('data-title', 'Paris, Texas');
  await expect(workbench.mention('Paris', 1)).toHaveClass(/changed/);
  await expect(workbench.inspector).toContainText('Paris is now Paris, Texas, was Paris');

  await workbench.press('b', 'Home');
  await expect(workbench.dialog).toContainText(/Accept [23] suggestions/);
  await workbench.press('Enter');
  await expect(workbench.mention('Japan')).toHaveAttribute('data-state', 'accepted');
  expect(linksOf((await workbench.export())[0])).toContain('Japan: Japan (bulk)');
  await workbench.saved();
  await page.reload();
  await page.getByRole('button', { name: 'Undo', exact: true }).click();
  await expect
    .poll(() => workbench.states())
    .toEqual(['Paris: corrected', 'Canada: suggested', 'Japan: suggested', 'Paris: suggested']);
});

test('blind mode gives nothing away, and finishing asks about unmarked repeats', async ({
  page,
  workbench,
}) => {
  await workbench.open('/', { blind: true });
  await workbench.import([record('blind', '[Georgia] is warm. Georgia is green.')]);
  await expect(workbench.candidates.nth(2)).toBeVisible();
  const titles = await workbench.candidates.allTextContents();
  expect(titles).toEqual(titles.toSorted((a, b) => a.localeCompare(b, 'en')));
  await expect(workbench.inspector).not.toContainText(/%|Suggest/);
  await expect(page.locator('[data-title], [data-probability]')).toHaveCount(0);

  await workbench.press('Enter');
  expect(await workbench.states()).toEqual(['Georgia: undecided']);
  await workbench.press('2', 'f');
  await expect(workbench.dialog.getByRole('option')).toContainText(['is green']);
  await workbench.press('Enter');
  const [finished] = await workbench.export();
  expect(finished.finished).toBe(true);
  expect(linksOf(finished)).toEqual([`Georgia: ${titles[1]} (single)`, `Georgia: ${titles[1]} (propagated)`]);
});
