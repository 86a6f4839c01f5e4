import { loadavg } from 'node:os';
import { type Browser, chromium } from '@playwright/test';
import { Command } from 'commander';
import { readDocuments } from '../cli/read-documents.ts';
import { Host, site } from '../e2e/host.ts';
import { Workbench } from '../e2e/workbench/page.ts';
import { chromiumOptions } from '../scripts/browser.js';
import type { DocumentRecord } from '../src/formats/document.ts';
import { printHead, printRow } from './print-table.ts';
import { installProbe, type Timings } from './workbench-probe.ts';
import { PROJECTS } from './workbench-projects.ts';

/** Between the page's answer to one key and the next key. */
const PAUSE_MS = 50;
const QUERIES = 4;

/** Presses keys one by one, and gives the timings that they caused. */
async function timed({ page }: Workbench, keys: readonly string[]): Promise<Timings> {
  await page.evaluate(() => Object.assign(timings, { paint: [], settle: [] }));
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
    await page.waitForTimeout(PAUSE_MS);
  }
  return page.evaluate(() => timings);
}

async function settled(page: Workbench['page']): Promise<void> {
  const isIdle = (): boolean =>
    !!document.querySelector('[data-backend][data-linking=false]') &&
    !document.querySelector('.results[aria-busy=true]');
  await page.waitForFunction(isIdle, undefined, { polling: 50, timeout: 0 });
}

function p95(values: readonly number[]): string {
  return values.toSorted((a, b) => a - b)[Math.ceil(0.95 * values.length) - 1].toFixed(0);
}

/** The longest task on the main thread since the last call. */
async function longestTask({ page }: Workbench): Promise<string> {
  const blocks = await page.evaluate(() => timings.blocks.splice(0));
  return blocks.length > 0 ? Math.max(...blocks).toFixed(0) : '< 50';
}

/** Types each name twice, since a search is warm once its shards have been fetched. */
async function timeSearch(workbench: Workbench, names: readonly string[]): Promise<number[]> {
  const times: number[] = [];
  await workbench.press('/');
  for (const name of names) {
    for (const isWarm of [false, true]) {
      await workbench.dialog.getByRole('combobox').fill('');
      await settled(workbench.page);
      const { settle } = await timed(workbench, [...name]);
      if (isWarm) times.push(...settle);
    }
  }
  await workbench.press('Escape');
  return times;
}

async function measure(
  browser: Browser,
  origin: string,
  records: DocumentRecord[],
  names: string[],
): Promise<string[]> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
  const workbench = new Workbench(page);
  await page.addInitScript(installProbe);
  await workbench.open(origin);
  await workbench.chooseBackend('wasm');
  await settled(page);
  await longestTask(workbench);
  await workbench.import(records);
  await settled(page);
  const importing = await longestTask(workbench);
  const moving = await timed(workbench, [...'j'.repeat(20), ...'k'.repeat(20)]);
  const deciding = await timed(workbench, [...'aa2a0'.repeat(8)]);
  const searching = await timeSearch(workbench, names);
  const typing = await timed(workbench, [...'eTwenty letters more ', 'Escape']);
  const turning = await timed(workbench, [...'np'.repeat(10)]);
  const working = await longestTask(workbench);
  await workbench.saved();
  await page.reload();
  await settled(page);
  const reloading = await longestTask(workbench);
  await page.close();
  return [
    ...[moving.paint, deciding.paint, typing.paint, turning.paint, deciding.settle, searching].map(p95),
    working,
    importing,
    reloading,
  ];
}

async function run(files: string[], { only }: { only?: string }): Promise<void> {
  const corpus: DocumentRecord[] = [];
  for await (const record of readDocuments(files)) corpus.push(record);
  const titles = corpus.flatMap(
    ({ mentions }) => mentions?.[0]?.title?.toLowerCase().match(/^[a-z ]{8}/) ?? [],
  );
  const names = [...new Set(titles)].slice(0, QUERIES);
  const host = new Host();
  host.sites.set('/', await site());
  await host.listen();
  const browser = await chromium.launch(chromiumOptions);
  printHead([
    'Project',
    'Move',
    'Decide',
    'Type',
    'Next document',
    'Re-score',
    'Search',
    'Longest task',
    '… on import',
    '… on reload',
  ]);
  try {
    for (const [name, recordsOf] of Object.entries(PROJECTS)) {
      if (only && !name.includes(only)) continue;
      printRow([name, ...(await measure(browser, host.origin, recordsOf(corpus), names))]);
    }
  } finally {
    await browser.close();
    host.close();
  }
  console.log(
    `\nMilliseconds on WASM: 95th percentiles, but for the longest tasks. Load average ${loadavg()[0].toFixed(1)}.`,
  );
}

await new Command('bench:workbench')
  .description('Time key presses, re-scoring and search in the built page')
  .argument('<corpus...>', 'files of documents with gold links, from which the projects are made')
  .option('--only <words>', 'just the projects with these words in their names')
  .action(run)
  .parseAsync();
