import { execFileSync } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { loadavg } from 'node:os';
import { type Browser, chromium, type Page } from '@playwright/test';
import { Command } from 'commander';
import { strToU8, zipSync } from 'fflate';
import { readDocuments } from '../cli/read-documents.ts';
import { Host, site } from '../e2e/host.ts';
import { chromiumOptions } from '../scripts/browser.js';
import type { DocumentRecord } from '../src/formats/document.ts';
import { printHead, printRow } from './print-table.ts';
import { copies, documentOf } from './workbench-projects.ts';

/** Inputs repeat this many documents, so that the small and the large one need the same shards. */
const CORPUS_DOCUMENTS = 20;
const IDLE = '[data-backend][data-linking=false]';

interface Input {
  name: string;
  bytes: Uint8Array;
}
type Figures = Record<string, number>;

function jsonLines(records: DocumentRecord[]): Input {
  return { name: 'texts.jsonl', bytes: strToU8(records.map((record) => JSON.stringify(record)).join('\n')) };
}

function zipOfTexts(records: DocumentRecord[]): Input {
  const files = records.map(({ id, text }) => [`${id}.txt`, strToU8(text)]);
  return { name: 'texts.zip', bytes: zipSync(Object.fromEntries(files)) };
}

/** Each with its usual size. */
const CASES: [string, number, (corpus: DocumentRecord[], size: number) => Input][] = [
  ['mentions in a document', 500, (corpus, size) => jsonLines([documentOf(corpus, size, 100 * size)])],
  ['documents in a file', 100, (corpus, size) => jsonLines(copies(corpus, size))],
  ['files in a zip', 100, (corpus, size) => zipOfTexts(copies(corpus, size))],
];

/** Each step waits for its own end, by frames, since Playwright's waits slow down as they go on. */
function stepsOf(page: Page, input: Input): Record<string, () => Promise<unknown>> {
  const click = (name: RegExp): Promise<void> => page.getByRole('button', { name }).click();
  const see = (selector: string, text = ''): Promise<unknown> =>
    page.waitForFunction(
      ([sought, words]) => document.querySelector(sought)?.textContent?.includes(words),
      [selector, text],
    );
  const choose = (selector: string, { name, bytes }: Input): Promise<void> =>
    page
      .locator(selector)
      .first()
      .setInputFiles({ name, mimeType: '', buffer: Buffer.from(bytes) });
  async function download(button: RegExp): Promise<Input> {
    const [file] = await Promise.all([page.waitForEvent('download'), click(button)]);
    return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
  }
  let backup: Input;
  return {
    async Import() {
      await click(/^Import$/);
      await choose('dialog input[type=file]', input);
      await click(/as a new project/);
      await see('body:not(:has(dialog)) [data-save=saved]');
    },
    Link: () => click(/^Link all documents/).then(() => see('.app', 'Linked ')),
    Export: () => click(/^Export$/).then(() => download(/^Download/)),
    Reopen: () => page.reload().then(() => see('.mention')),
    async 'Back up'() {
      await page.getByTitle('Storage, offline use and backups').click();
      backup = await download(/^Back up$/);
    },
    Restore: () => choose('[aria-label="Backup file"]', backup).then(() => see('.storage-page', 'Restored')),
  };
}

/** In megabytes: the page's heap, and the largest process of a tab, which holds its workers too. */
async function memoryOf(browser: Browser, page: Page): Promise<Figures> {
  const tab = await page.context().newCDPSession(page);
  await tab.send('HeapProfiler.collectGarbage');
  const { usedSize } = await tab.send('Runtime.getHeapUsage');
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  const sizes = execFileSync('ps', ['-o', 'rss=', '-p', ids.join()], { encoding: 'utf8' }).split('\n');
  return { 'Heap (MB)': usedSize / 1e6, 'Tab (MB)': Math.max(...sizes.map(Number)) / 1e3 };
}

async function measure(browser: Browser, origin: string, input: Input): Promise<Figures> {
  const page = await browser.newPage({ serviceWorkers: 'block' });
  page.setDefaultTimeout(90_000);
  await page.goto(origin);
  await page.locator(`body:has(.mention) ${IDLE}`).waitFor();
  const times: Figures = {};
  let memory: Figures = {};
  for (const [name, step] of Object.entries(stepsOf(page, input))) {
    const start = performance.now();
    await step();
    times[`${name} (ms)`] = performance.now() - start;
    if (name === 'Link') memory = await memoryOf(browser, page);
  }
  await page.close();
  return { ...times, ...memory };
}

async function run(files: string[]): Promise<void> {
  const corpus: DocumentRecord[] = [];
  for await (const record of readDocuments(files)) if (corpus.push(record) === CORPUS_DOCUMENTS) break;
  const host = new Host();
  host.sites.set('/', await site());
  await host.listen();
  const browser = await chromium.launch(chromiumOptions);
  try {
    for (const [at, [name, usual, inputOf]] of CASES.entries()) {
      const small = await measure(browser, host.origin, inputOf(corpus, usual));
      const large = await measure(browser, host.origin, inputOf(corpus, 10 * usual));
      const columns = Object.keys(small);
      if (at === 0) printHead(['Input', ...columns]);
      printRow([`${usual.toLocaleString('en')} ${name}`, ...columns.map((key) => small[key].toFixed(0))]);
      printRow([
        'Ten times that',
        ...columns.map((key) => `${large[key].toFixed(0)} (${(large[key] / small[key]).toFixed(1)}x)`),
      ]);
    }
  } finally {
    await browser.close();
    host.close();
  }
  console.log(`\nMemory is taken once every document is linked. Load average ${loadavg()[0].toFixed(1)}.`);
}

await new Command('bench:growth')
  .description('Time the page from import to restore, at a usual size and at ten times that')
  .argument('<corpus...>', 'files of documents with mentions, from which the inputs are made')
  .action(run)
  .parseAsync();
