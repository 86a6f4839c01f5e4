import { expect, linksOf, record, test } from './fixture.ts';

test('spans snap, nest, overlap and stay on their words through edits', async ({ page, workbench }) => {
  await workbench.open('/', { findMentions: false, titles: false });
  await workbench.import([
    record('odd', '👩‍🚀 [Zoe\u0308] flew.\r\n[שלום] עולם\r\nThe Bank of New York Times Square'),
  ]);
  await expect(workbench.mentions).toHaveText(['Zoe\u0308', 'שלום']);

  await workbench.select('ank of New Yo');
  await expect(workbench.selected).toHaveText('Bank of New York');
  await workbench.select('New York');
  await workbench.select('York Times');
  await workbench.press(']');
  await workbench.select('The');
  await workbench.press('Backspace');

  await workbench.press('e', 'ControlOrMeta+Home');
  await page.keyboard.insertText('🇫🇷 ');
  await workbench.press('End', 'Enter');
  await page.keyboard.type('1 more');
  await workbench.press('Escape');

  const marked = ['Zoe\u0308', 'שלום', 'Bank of New York', 'New York', 'York Times Square'];
  const [edited] = await workbench.export();
  expect(edited.text).toBe(
    '🇫🇷 👩‍🚀 Zoe\u0308 flew.\n1 more\r\nשלום עולם\r\nThe Bank of New York Times Square',
  );
  expect(linksOf(edited)).toEqual(marked);

  await expect(async () => {
    await workbench.press('z');
    expect(await workbench.text.textContent()).not.toContain('🇫🇷');
  }).toPass({ intervals: [0] });
  expect(linksOf((await workbench.export())[0])).toEqual(marked);
});

test('a rejected suggestion stays rejected, and new words are found as they are typed', async ({
  page,
  workbench,
}) => {
  await workbench.open();
  await workbench.paste('She moved from Canada to Japan.');
  await expect(workbench.mentions).toHaveText(['Canada', 'Japan']);
  await workbench.press('x', 'e', 'ControlOrMeta+End');
  await page.keyboard.type(' Then she saw Brazil.');
  await expect(workbench.mentions).toHaveText(['Japan', 'Brazil']);
});
