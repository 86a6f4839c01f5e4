import { join } from 'node:path';
import { type Browser, chromium, type Page } from '@playwright/test';
import { Host, site } from '../../e2e/host.ts';
import { chromiumOptions } from '../../scripts/browser.js';
import type { Case } from '../../src/benchmark/cases.ts';
import type { Table } from '../../src/benchmark/table.ts';
import type { Bench } from './bench.ts';
import { peakMegabytesOf } from './memory.ts';

async function runInView(page: Page, { mentions, backend, model }: Case): Promise<Table> {
  await page.locator('[data-backend][data-linking=false]').waitFor();
  await page.getByRole('button', { name: 'Settings and more' }).click();
  await page.getByRole('menuitem', { name: 'Benchmark this device' }).click();
  await page.getByLabel('Model of the cold run').selectOption(model);
  for (const box of await page.getByRole('checkbox').all()) await box.uncheck();
  for (const name of [mentions.toLocaleString('en'), backend]) {
    await page.getByRole('checkbox', { name, exact: true }).check();
  }
  await page.getByRole('button', { name: 'Run the benchmark' }).click();
  await page
    .getByRole('button', { name: 'Save as Markdown' })
    .or(page.getByRole('alert'))
    .waitFor({ timeout: 0 });
  const [names, ...rows] = await page
    .getByRole('row')
    .evaluateAll((rows) => rows.map((row) => Array.from(row.children, (cell) => cell.textContent)));
  if (!names) throw new Error(await page.getByRole('alert').innerText());
  const parsed = (cell: string): Table[number][string] =>
    cell === '–' ? undefined : /^-?\d/.test(cell) ? Number(cell.replaceAll(',', '')) : cell;
  return rows.map((cells) => Object.fromEntries(names.map((name, i) => [name, parsed(cells[i])])));
}

/** The tab's process is the largest, and holds the page's workers too. */
async function peakOf(browser: Browser): Promise<number | undefined> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const peaks = processInfo.flatMap(({ type, id }) => (type === 'renderer' && peakMegabytesOf(id)) || []);
  return peaks.length > 0 ? Math.max(...peaks) : undefined;
}

/** Runs each case in the page's own benchmark, in a new profile. */
export async function page(bench: Bench): Promise<Table> {
  const host = new Host();
  host.sites.set('/', await site({ page: join(bench.flags.build, 'page') }));
  await host.listen();
  const args = chromiumOptions.args.filter(
    (flag) => bench.gpu?.software !== false || !flag.includes('swiftshader'),
  );
  const browser = await chromium.launch({ ...chromiumOptions, args });
  const table: Table = [];
  try {
    for (const one of bench.cases) {
      const tab = await browser.newPage({ serviceWorkers: 'block' });
      await tab.goto(host.origin);
      const [cold, ...warm] = await runInView(tab, one);
      table.push({ ...cold, 'Peak MB': await peakOf(browser) }, ...warm);
      await tab.close();
    }
  } finally {
    await browser.close();
    host.close();
  }
  return table;
}
