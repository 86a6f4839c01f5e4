import { readFileSync } from 'node:fs';
import { expect, marked, RARE, test, Visit } from './visit.ts';

test('with storage full, linking goes on and decisions wait in memory until there is room', async ({
  visit,
  host,
  context,
  page,
}) => {
  const browser = await context.newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', { origin: host.origin, quotaSize: 1 });
  await visit.open();
  await visit.expectLink(RARE);
  await expect(visit.notice('pack data is not being kept')).toBeVisible();
  await visit.decide('Iceland', 'u');
  await expect(visit.notice('edits are not saved')).toContainText('storage is full');
  const { projects } = await visit.backedUp();
  expect(projects[0].documents[0].mentions[1].decision?.verdict).toBe('unsure');

  await browser.send('Storage.overrideQuotaForOrigin', { origin: host.origin });
  await visit.saved();
  await page.reload();
  await visit.expectState('Iceland', 'unsure');
});

test('a database that is closed or cleared under the page is opened and written again', async ({
  visit,
  host,
  context,
  page,
}) => {
  await page.addInitScript(`{
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...parts) {
      self.lastConnection = this;
      return transaction.apply(this, parts);
    };
  }`);
  await visit.open();
  await visit.decide('Norway', '0');
  await visit.saved();
  await page.evaluate('lastConnection.close()');
  await visit.decide('Iceland', 'u');
  await visit.saved();

  const browser = await context.newCDPSession(page);
  await browser.send('Storage.clearDataForOrigin', { origin: host.origin, storageTypes: 'indexeddb' });
  await visit.expectLink(RARE);
  await visit.decide(RARE, 'Enter');
  await visit.saved();
  await page.reload();
  await expect.poll(() => visit.states()).toEqual(['Norway: nil', 'Iceland: unsure', `${RARE}: accepted`]);

  await test.step('an eviction between visits is reported', async () => {
    await expect(visit.badge).toBeVisible();
    await expect(visit.notice('The browser has cleared')).toBeHidden();
    await page.goto('about:blank');
    await browser.send('Storage.clearDataForOrigin', { origin: host.origin, storageTypes: 'indexeddb' });
    await visit.open();
    await expect(visit.notice('The browser has cleared')).toContainText('backup');
  });
});

test('a backup carries decisions and own entities to another browser', async ({ visit, browser, host }) => {
  await visit.open();
  await visit.decide('Iceland', 'u');
  await visit.show('Knowledge');
  const entities = { name: 'ships.csv', mimeType: 'text/csv', buffer: Buffer.from('id,name\ns1,Zorvath') };
  await visit.page.getByLabel('Entity file').setInputFiles(entities);
  await expect(visit.button('Link a text')).toBeVisible();
  const buffer = readFileSync(await visit.backUp());

  const elsewhere = new Visit(await browser.newPage({ baseURL: host.origin }));
  await elsewhere.open();
  await elsewhere.badge.click();
  const restore = (bytes: Buffer) =>
    elsewhere.page
      .getByLabel('Backup file')
      .setInputFiles({ name: 'a.referent', mimeType: '', buffer: bytes });
  await restore(buffer.subarray(0, -20));
  await expect(elsewhere.notice('a.referent')).toContainText('damaged or cut short');
  await restore(buffer);
  await expect(elsewhere.notice('Restored 1 project and 1 pack')).toBeVisible();
  await elsewhere.show('Annotate');
  await elsewhere.expectState('Iceland', 'unsure');
  await elsewhere.paste('They sailed on the Zorvath.');
  await elsewhere.expectLink('Zorvath');
  await elsewhere.page.close();
});

test.describe('a browser that will not promise to keep the work', () => {
  test.use({ project: { documents: [marked('Roll', '[Name] '.repeat(30))] } });

  test('is asked, and its user is reminded to back up', async ({ visit, page }) => {
    await page.addInitScript('navigator.storage.persist = async () => !(self.asked = true)');
    await visit.open();
    await expect(visit.badge).toBeVisible();
    await visit.press(...Array(25).fill('0'));
    const reminder = visit.notice('Save a backup file');
    await expect(reminder).toBeVisible();
    expect(await page.evaluate('asked')).toBe(true);
    const download = page.waitForEvent('download');
    await visit.button('Back up now').click();
    expect((await download).suggestedFilename()).toMatch(/\.referent$/);
    await expect(reminder).toBeHidden();
  });
});
