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

test('an edge is dragged, and a wider selection takes a suggestion’s place', async ({ page, workbench }) => {
  await workbench.open();
  await workbench.paste('They sailed from Canada to the coast of Japan last spring.');
  await expect(workbench.mentions).toHaveText(['Canada', 'Japan']);
  await workbench.select('coast of Japan');
  await expect(workbench.mentions).toHaveText(['Canada', 'coast of Japan']);

  await page.locator('.handle[data-edge=end]').hover();
  const { x, y, height } = await page.locator('.handle[data-edge=end]').boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + 30, y + height / 2);
  await page.mouse.up();
  await expect(workbench.selected).toHaveText('coast of Japan last');
});

test('an edit re-scores only what it can affect', async ({ page, workbench }) => {
  await page.addInitScript(() => {
    const { postMessage } = MessagePort.prototype;
    self.linkedTexts = [];
    MessagePort.prototype.postMessage = function (message, ...rest) {
      if (message?.path?.[0] === 'link') linkedTexts.push(message.argumentList[1].value[0].text);
      return postMessage.call(this, message, ...rest);
    };
  });
  const linkedSince = async () => {
    await workbench.linked();
    return page.evaluate(() => linkedTexts.splice(0));
  };
  const lines = Array.from({ length: 400 }, (_, i) => `Line ${i} is about [Japan], and about nothing else.`);
  await workbench.open('/', { findMentions: false });
  await workbench.import([record('long', lines.join('\n'))]);
  await expect(workbench.selected).toHaveAttribute('data-state', 'suggested');
  expect((await linkedSince()).join()).toContain('Line 399 ');

  await workbench.press('c', 'o', 'k', 'Enter', 'j', 'k');
  expect(await linkedSince(), 'after a note').toEqual([]);

  await workbench.press('e', 'ControlOrMeta+Home');
  await page.keyboard.insertText('Preface. ');
  await page.waitForFunction(() => linkedTexts.length > 0);
  const texts = await linkedSince();
  expect(texts).toHaveLength(1);
  expect(texts[0]).toMatch(/^Preface\. Line 0 /);
  expect(texts[0]).not.toContain('Line 200 ');
});
