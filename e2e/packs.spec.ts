import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { unzipSync } from 'fflate';
import { expect, test } from './harness.ts';
import { Workbench } from './workbench/page.ts';

const ENTITIES = `id;name;aliases;description
p1;Vantrel Pump;VP-2;Solar water pump for farms
;No id;;
s1;Tarn Works;;<b>Factory</b> that casts pumps`;
const TEXT = 'Farmers in Portugal bought the VP-2 from Tarn Works.';

async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], fileName));
      return transfer;
    },
    [name, content],
  );
  await page.getByText('Drop a CSV').dispatchEvent('drop', { dataTransfer });
}

test('an entity file is linked against, with Wikipedia and alone, and outlives a reload', async ({
  page,
}) => {
  const workbench = new Workbench(page);
  await workbench.open();
  await workbench.paste(TEXT);
  await workbench.show('Knowledge');
  await drop(page, 'notes.csv', 'a,b\n1,2');
  await expect(page.getByRole('alert')).toContainText('notes.csv: No header row has a column named "id"');
  await drop(page, 'Our products.csv', ENTITIES);
  await expect(page.getByText('“our-products” is ready, with 2 entities.')).toBeVisible();
  await expect(page.getByText('Our products.csv, line 3: "No id" has no id.')).toBeVisible();
  await expect(workbench.dialog).toBeHidden();
  expect((await new AxeBuilder({ page }).include('.packs-page').analyze()).violations).toEqual([]);

  await page.getByRole('button', { name: 'Find them in this project' }).click();
  await expect(workbench.mention('VP-2')).toHaveAttribute('data-title', 'Vantrel Pump');
  await expect(workbench.mention('Portugal')).toHaveAttribute('data-title', /Portugal/);
  await workbench.mention('Tarn Works').click();
  await expect(workbench.inspector).toContainText('<b>Factory</b> that casts pumps');

  await workbench.show('Knowledge');
  await page.getByRole('checkbox', { name: 'Wikipedia' }).uncheck();
  await expect(page.getByRole('checkbox', { name: 'our-products' })).toBeDisabled();
  await workbench.saved();
  await page.reload();
  await workbench.linked();
  await expect(workbench.mention('VP-2')).toHaveAttribute('data-title', 'Vantrel Pump');
  await expect(workbench.mention('Portugal')).not.toHaveAttribute('data-title', /Portugal/);
});

test('a pack is replaced, downloaded, removed, and opened by folder, zip and address', async ({
  page,
  host,
}, info) => {
  const workbench = new Workbench(page);
  await workbench.open();
  await workbench.show('Knowledge');
  const row = page.getByRole('listitem').filter({ has: page.getByRole('checkbox', { name: 'parts' }) });
  const remove = async () => {
    await page.getByRole('button', { name: 'Remove parts' }).click();
    await workbench.dialog.getByRole('button', { name: 'Remove' }).click();
    await expect(row).toBeHidden();
  };
  await drop(page, 'parts.jsonl', '{"id": 1, "name": "Flange"}');
  await expect(row).toContainText('1 entity');
  await page
    .getByLabel('Entity file')
    .setInputFiles({ name: 'parts.csv', mimeType: '', buffer: Buffer.from(ENTITIES) });
  await workbench.dialog.getByRole('button', { name: 'Replace' }).click();
  await expect(row).toContainText('2 entities');

  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download parts' }).click();
  const zip = await readFile(await (await downloading).path());
  const files = Object.entries(unzipSync(zip));
  for (const [path, bytes] of files.filter(([path]) => !path.endsWith('/'))) {
    await mkdir(dirname(info.outputPath(path)), { recursive: true });
    await writeFile(info.outputPath(path), bytes);
    host.sites.get('/').set(`packs/${path}`, bytes);
  }
  await remove();
  await page.getByLabel('Pack folder').setInputFiles(info.outputPath('parts'));
  await expect(row).toContainText('2 entities');
  await remove();
  await page.getByLabel('Entity file').setInputFiles({ name: 'parts.zip', mimeType: '', buffer: zip });
  await expect(row).toContainText('2 entities');
  await remove();

  const address = page.getByLabel('Address of a pack');
  await address.fill('packs/none/');
  await address.press('Enter');
  await expect(page.getByRole('alert')).toContainText('manifest.json');
  await address.fill('packs/parts');
  await address.press('Enter');
  await expect(row).toContainText('2 entities');
});
