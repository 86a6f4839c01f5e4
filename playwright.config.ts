import { defineConfig } from '@playwright/test';
import { chromiumOptions } from './scripts/browser.js';

export default defineConfig({
  testDir: 'e2e',
  outputDir: process.env.E2E_OUTPUT ?? 'test-results',
  fullyParallel: true,
  forbidOnly: !!process.env.CI,
  workers: Number(process.env.E2E_WORKERS ?? 2),
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: chromiumOptions,
    // Installing for offline use is background work that only e2e/offline has reason to wait for.
    serviceWorkers: 'block',
    screenshot: 'only-on-failure',
  },
});
