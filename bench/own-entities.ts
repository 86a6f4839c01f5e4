import { loadavg } from 'node:os';
import { chromium } from '@playwright/test';
import { Command } from 'commander';
import { folderSource } from '../cli/pack-folder.ts';
import { Host, PARTS, site } from '../e2e/host.ts';
import { Workbench } from '../e2e/workbench/page.ts';
import { chromiumOptions } from '../scripts/browser.js';
import { Pack } from '../src/pack/pack.ts';
import { seededRandom } from '../src/random.ts';
import { printHead, printRow } from './print-table.ts';

/** Made-up entities of the pack's words, each with two aliases, 20 words of description and three relations. */
function entityFile(words: readonly string[], count: number): string {
  const random = seededRandom(1);
  const below = (limit: number): number => Math.floor(random() * limit);
  const some = (length: number, make: () => string): string[] => Array.from({ length }, make);
  const word = (): string => words[1 + below(words.length - 1)];
  const name = (): string => some(2, () => word().replace(/^./, (first) => first.toUpperCase())).join(' ');
  const rows = Array.from({ length: count }, (_, id) => {
    const related = some(3, () => `e${below(count)}`).join('|');
    return [`e${id}`, name(), some(2, name).join('|'), some(20, word).join(' '), below(1000), related].join();
  });
  return ['id,name,aliases,description,popularity,related', ...rows].join('\n');
}

async function run(counts: string[]): Promise<void> {
  const { words } = await Pack.open(folderSource(PARTS.pack));
  const host = new Host();
  host.sites.set('/', await site());
  await host.listen();
  const browser = await chromium.launch(chromiumOptions);
  printHead(['Entities', 'File (MB)', 'Ready to link (s)']);
  try {
    for (const count of counts.map(Number)) {
      const buffer = Buffer.from(entityFile(words.keys, count));
      const page = await browser.newPage({ serviceWorkers: 'block' });
      const workbench = new Workbench(page);
      const linked = page.locator('[data-backend][data-linking=false]');
      await workbench.open(host.origin);
      await linked.waitFor();
      await workbench.show('Knowledge');
      await page.getByLabel('Entity file').setInputFiles({ name: 'e.csv', mimeType: 'text/csv', buffer });
      const start = performance.now();
      await page.getByRole('button', { name: 'Link a text' }).click({ timeout: 0 });
      await page.locator('.annotate').waitFor();
      await linked.waitFor();
      const figures = [buffer.length / 1e6, (performance.now() - start) / 1000].map((n) => n.toFixed(1));
      printRow([count.toLocaleString('en'), ...figures]);
      await page.close();
    }
  } finally {
    await browser.close();
    host.close();
  }
  console.log(`\nLoad average ${loadavg()[0].toFixed(1)}.`);
}

await new Command('bench:own-entities')
  .description('Time the built page from choosing an entity file until it has linked against it')
  .argument('[count...]', 'numbers of entities', ['1000', '100000'])
  .action(run)
  .parseAsync();
