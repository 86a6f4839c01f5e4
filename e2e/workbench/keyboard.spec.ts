import { expect, test } from './fixture.ts';

test('a text is added, marked, decided and finished by keyboard alone, and nothing is lost', async ({
  page,
  workbench,
}) => {
  const { selected, dialog, inspector } = workbench;
  await workbench.open();
  const box = page.getByRole('textbox', { name: 'Text to link' });
  for (let tabs = 0; tabs < 40 && !(await box.evaluate((field) => field.matches(':focus'))); tabs++) {
    await workbench.press('Tab');
  }
  await page.keyboard.type(
    'We saw Paris, then Berlin, then Madrid, then Vienna, then Moscow and a small heron.',
  );
  await workbench.press('Enter');
  await expect(selected).toHaveText('Paris');
  await expect(selected).toHaveAttribute('data-state', 'suggested');

  await test.step('one key decides, and moves on', async () => {
    // Held down, it repeats, but decides only once.
    await page.keyboard.down('Enter');
    await workbench.press('Enter');
    await expect(selected).toHaveText('Berlin');
    await workbench.linked();
    const second = await workbench.candidates.nth(1).textContent();
    await workbench.press('2', '0', 'u', 'x');
    await expect(workbench.mention('Berlin')).toHaveAttribute('data-title', second);
    await expect
      .poll(() => workbench.states())
      .toEqual(['Paris: accepted', 'Berlin: corrected', 'Madrid: nil', 'Vienna: unsure']);
  });

  await test.step('words are marked, searched for and given a note', async () => {
    await workbench.press('t', 'ControlOrMeta+End', 'ArrowLeft', 'Shift+ArrowLeft', 'Shift+ArrowLeft', 'm');
    await expect(selected).toHaveText('heron');
    await workbench.press('{');
    await expect(selected).toHaveText('small heron');
    await workbench.press('}', '/');
    await page.keyboard.type('grey herron');
    await expect(dialog.getByRole('option').first()).toContainText('Grey heron');
    await workbench.press('Enter', 'c');
    await page.keyboard.type('Or an egret?');
    await workbench.press('Enter', 'k');
    await expect(selected).toHaveText('Vienna');
    await workbench.press('j');
    await expect(selected).toHaveAttribute('data-title', 'Grey heron');
  });

  await test.step('the keys are listed', async () => {
    await workbench.press('?');
    await expect(dialog).toContainText('Not a mention');
    await workbench.press('Escape');
  });

  await test.step('finishing opens the next document', async () => {
    await workbench.press('f');
    await expect(workbench.title).not.toContainText('We saw');
    await workbench.press('p');
    await expect(page.getByRole('button', { name: 'Finished', exact: true })).toBeVisible();
  });

  await test.step('the work and its history outlive a reload', async () => {
    const states = await workbench.states();
    await workbench.saved();
    await page.reload();
    await expect.poll(() => workbench.states()).toEqual(states);
    await workbench.press('k');
    await expect(inspector.getByRole('textbox', { name: 'Note' })).toHaveValue('Or an egret?');
    await workbench.press('z', 'z', 'z');
    await expect(selected).not.toHaveAttribute('data-state', /accepted|corrected/);
    await workbench.press('Shift+Z');
    await expect(selected).toHaveAttribute('data-title', 'Grey heron');
  });
});
