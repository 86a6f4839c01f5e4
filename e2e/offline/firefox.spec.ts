import { launch } from 'puppeteer-core';
import { findFirefox } from '../../scripts/browser.js';
import { site } from '../host.ts';
import { expect, RARE, test, VOYAGE } from './visit.ts';

const executablePath = findFirefox();

// Playwright drives only its own build of Firefox. Puppeteer drives the one that people have.
test('the main flow works in Firefox, on the CPU and offline', async ({ host }) => {
  test.skip(!executablePath && !process.env.CI, 'Firefox is not installed.');
  test.slow();
  host.sites.set('/demo/', await site({ project: { name: 'Letters', documents: [VOYAGE] } }));
  const browser = await launch({ browser: 'firefox', executablePath, timeout: 120_000 });
  try {
    const page = await browser.newPage();
    const errors: unknown[] = [];
    page.on('pageerror', (error) => errors.push(error));
    page.setDefaultTimeout(120_000);
    await page.setViewport({ width: 1280, height: 800 });
    const see = (selector: string) => page.waitForSelector(selector);

    await page.goto(`${host.origin}/demo/`);
    await see('[data-backend=wasm]');
    await see(`.mention[data-title="${RARE}"]`);
    await page.locator('[aria-label="New document"]').click();
    await page.locator('textarea[aria-label="Text to link"]').fill('The train left Germany for Poland.');
    await page.keyboard.press('Enter');
    await page.locator('.mention[data-title="Germany"]').click();
    await see('.candidate ::-p-text(Germany)');
    await page.keyboard.press('Enter');
    await see('.mention[data-title="Germany"][data-state=accepted]');
    await see('[data-save=saved]');
    await see('::-p-text(Ready offline)');

    host.down = true;
    await page.reload();
    await see('.mention[data-title="Germany"][data-state=accepted]');
    await see('.candidate ::-p-text(Poland)');
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});
