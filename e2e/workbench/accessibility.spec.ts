import AxeBuilder from '@axe-core/playwright';
import { expect, record, test } from './fixture.ts';

async function expectNoSeriousFinding(page) {
  // The page has no frames, which lets axe do without a second window.
  const { violations } = await new AxeBuilder({ page })
    .setLegacyMode()
    .options({ resultTypes: ['violations'] })
    .analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    ),
  ).toEqual([]);
}

test('axe finds nothing serious in either theme, nor at a phone’s width', async ({ page, workbench }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await workbench.open();
  await workbench.import([
    record('states', '[Oslo|Oslo], [Paris], [Rome], [Bern], [Ajax] and [Paris] or [Ajax].'),
  ]);
  await workbench.linked();
  await workbench.linkTo('Paris,_Texas');
  await workbench.press('0', 'u');
  await workbench.linked();
  await expectNoSeriousFinding(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectNoSeriousFinding(page);

  for (const key of ['/', '?']) {
    await workbench.press(key);
    await expect(workbench.dialog.locator('[role=option], dl').first()).toBeVisible();
    await expectNoSeriousFinding(page);
    await workbench.press('Escape');
  }

  await page.emulateMedia({ colorScheme: 'light' });
  await page.setViewportSize({ width: 375, height: 720 });
  for (const view of ['Review', 'Concordance', 'Annotate']) {
    await workbench.show(view);
    await expect(
      page.locator(`.${view.toLowerCase()} :is(.place-row, .mention):visible`).first(),
    ).toBeVisible();
    await expectNoSeriousFinding(page);
    expect(await page.getByRole('main').evaluate((main) => main.scrollWidth)).toBe(375);
  }
});
