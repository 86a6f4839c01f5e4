import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { beforeWorker } from './host.ts';
import { expect, test } from './workbench/fixture.ts';

async function openBenchmark({ page }, ticked) {
  await page.getByRole('button', { name: 'Settings and more' }).click();
  await page.getByRole('menuitem', { name: 'Benchmark this device' }).click();
  await expect(page.getByRole('checkbox', { name: 'wasm' })).toBeChecked();
  for (const box of await page.getByRole('checkbox').all()) await box.uncheck();
  await expect(page.getByRole('button', { name: 'Run the benchmark' })).toBeDisabled();
  for (const name of ticked) await page.getByRole('checkbox', { name, exact: true }).check();
  await page.getByRole('button', { name: 'Run the benchmark' }).click();
}

test('the benchmark times each backend, says which is software, and saves its table', async ({
  page,
  workbench,
}) => {
  await workbench.open();
  await openBenchmark(workbench, ['1', 'wasm', 'webgpu']);
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Save as Markdown' }).click({ timeout: 100_000 });
  const lines = readFileSync(await (await saving).path(), 'utf8').match(/^\| .*/gm);
  const [names, ...rows] = lines.map((line) => line.slice(2, -2).split(' | '));
  expect(rows.map(([backend, , run]) => `${backend} ${run}`)).toEqual([
    'webgpu (software) cold',
    'webgpu (software) warm',
    'wasm cold',
    'wasm warm',
  ]);
  for (const name of ['Mentions', 'combined', 'Total']) {
    for (const row of rows)
      expect(Number(row[names.indexOf(name)].replace(',', '')), name).toBeGreaterThan(0);
  }
  await expect(page.getByRole('row')).toHaveCount(1 + rows.length);
  await expect(page.getByText('its timings say nothing of a GPU')).toBeVisible();
  expect(
    (await new AxeBuilder({ page }).setLegacyMode().include('.benchmark-page').analyze()).violations,
  ).toEqual([]);
});

test('without WebGPU it times the CPU, and a long run can be stopped', async ({ page, host, workbench }) => {
  beforeWorker(host, 'GPU.prototype.requestAdapter = async () => null');
  await workbench.open();
  await openBenchmark(workbench, ['100,000', 'wasm', 'webgpu']);
  await expect(page.getByText('Linking 100,000 on wasm')).toBeVisible();
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(page.getByRole('button', { name: 'Run the benchmark' })).toBeEnabled();
  await expect(page.getByText('no working WebGPU adapter')).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(1);
});

test('auto warms a hardware adapter while WASM answers, and then gives it a turn', async ({
  page,
  host,
  workbench,
}) => {
  const asHardware = `Object.defineProperty(GPUAdapter.prototype, 'info', { value: { description: 'A GPU' } })`;
  const countReads = `const { unmap } = GPUBuffer.prototype;
    GPUBuffer.prototype.unmap = function () { self.read ||= this.usage & GPUBufferUsage.MAP_READ; unmap.call(this); }`;
  beforeWorker(host, `${asHardware}; { ${countReads} }`);
  await workbench.open('/', { findMentions: false });
  await workbench.paste('Ajax drew with Milan in Amsterdam.');
  await workbench.select('Ajax');
  await workbench.linked();
  await expect.poll(() => page.workers()[0].evaluate(() => !!self.read)).toBe(true);
  await page.evaluate(() => {
    const badge = document.querySelector('[data-backend]');
    window.backends = [];
    new MutationObserver(() => backends.push(badge.dataset.backend)).observe(badge, { attributes: true });
  });
  await workbench.select('Milan');
  await workbench.linked();
  await workbench.select('Amsterdam');
  await workbench.linked();
  expect(await page.evaluate(() => backends)).toContain('webgpu');
});
