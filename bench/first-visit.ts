import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type BrowserContext, chromium, type Page } from '@playwright/test';
import { Command } from 'commander';
import { getMimeType } from 'hono/utils/mime';
import { readDocuments } from '../cli/read-documents.ts';
import type { SiteFiles } from '../cli/site-files.ts';
import { type Fault, Host, site } from '../e2e/host.ts';
import { chromiumOptions } from '../scripts/browser.js';
import { Line } from './first-visit-line.ts';
import { type Moments, pasteOnArrival } from './first-visit-probe.ts';
import { printHead, printRow } from './print-table.ts';

const WORDS = 300;

/** Compresses text and lets it be cached for ten minutes, as GitHub Pages does. */
function compressing(files: SiteFiles): Fault {
  const compressed = new Map<unknown, Buffer>();
  for (const [path, file] of files) {
    if (/\.(html|js|css|json|wasm)$/.test(path)) compressed.set(file, gzipSync(file));
  }
  return (path, response, bytes) => {
    if (!compressed.has(bytes)) return false;
    response.writeHead(200, {
      'content-type': getMimeType(path),
      'content-encoding': 'gzip',
      'cache-control': 'max-age=600',
    });
    return !!response.end(compressed.get(bytes));
  };
}

async function visit(context: BrowserContext, origin: string, text: string): Promise<[Moments, Page]> {
  const page = await context.newPage();
  await page.addInitScript(pasteOnArrival, text);
  await page.goto(origin, { waitUntil: 'commit' });
  return [await page.evaluate(() => moments), page];
}

/** A first and a return visit in a new browser profile. */
async function measure(line: Line, origin: string, text: string): Promise<Record<string, number>> {
  const profile = mkdtempSync(join(tmpdir(), 'referent-profile-'));
  const context = await chromium.launchPersistentContext(profile, chromiumOptions);
  try {
    // A browser that has only just been started is still busy with that.
    await context.pages()[0].waitForTimeout(2000);
    line.bytes = 0;
    const [first, page] = await visit(context, origin, text);
    const untilLinked = line.bytes;
    await page.getByText('Ready offline').waitFor({ timeout: 0 });
    const untilReady = line.bytes;
    await page.getByRole('listbox', { name: 'Documents' }).getByRole('option').first().click();
    await page.close();
    await context.pages()[0].waitForTimeout(1000);
    const [again] = await visit(context, origin, text);
    return {
      'Page usable (ms)': first.usable,
      'Script until then (kB)': first.script / 1e3,
      'Text linked (ms)': first.linked,
      'Fetched until then (kB)': untilLinked / 1e3,
      'Fetched until “Ready offline” (kB)': untilReady / 1e3,
      'Return visit, text linked (ms)': again.linked,
      'Longest task over 50 ms': Math.max(first.longestTask, again.longestTask),
    };
  } finally {
    await context.close();
    rmSync(profile, { recursive: true });
  }
}

async function textsOf(files: string[], count: number): Promise<string[]> {
  const texts: string[] = [];
  for await (const { text } of readDocuments(files)) {
    const start = text.match(new RegExp(`^\\s*(\\S+\\s+){${WORDS}}`))?.[0];
    if (start && texts.push(start.trim()) === count) break;
  }
  return texts;
}

async function run(files: string[], { texts: count }: { texts: string }): Promise<void> {
  const host = new Host();
  const served = await site();
  host.sites.set('/', served);
  host.fault = compressing(served);
  await host.listen();
  const line = new Line(Number(new URL(host.origin).port));
  const origin = await line.listen();
  const runs: Record<string, number>[] = [];
  for (const text of await textsOf(files, Number(count))) runs.push(await measure(line, origin, text));
  host.close();
  printHead(['', 'Median', 'Worst']);
  for (const name of Object.keys(runs[0])) {
    const sorted = runs.map((figures) => Math.round(figures[name])).sort((a, b) => a - b);
    const figures = [sorted[sorted.length >> 1], sorted[sorted.length - 1]];
    printRow([name, ...figures.map((figure) => figure.toLocaleString('en'))]);
  }
  console.log(`\n${runs.length} texts of ${WORDS} words. Load average ${loadavg()[0].toFixed(1)}.`);
}

await new Command('bench:first-visit')
  .description('Time a first and a return visit at 50 Mbit/s and 40 ms, pasting a text at once')
  .argument('<corpus...>', `files of documents, some of at least ${WORDS} words`)
  .option('--texts <number>', 'how many texts to try', '7')
  .action(run)
  .parseAsync();
