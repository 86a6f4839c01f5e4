import { readFileSync } from 'node:fs';
import type { Locator, Worker } from '@playwright/test';
import type { DocumentRecord } from '../../src/formats/document.ts';
import { type Backup, readBackup } from '../../src/workspace/backup.ts';
import { test as base, expect } from '../harness.ts';
import { site } from '../host.ts';
import { Workbench } from '../workbench/page.ts';

export { expect };

/** A document whose mentions are the words in [brackets]. */
export function marked(id: string, bracketed: string): DocumentRecord {
  const mentions = Array.from(bracketed.matchAll(/\[(.+?)\]/g), ({ index, 1: words }, before) => {
    const start = index - 2 * before;
    return { start, end: start + words.length };
  });
  return { id, text: bracketed.replace(/[[\]]/g, ''), mentions };
}

/** Too rare for the pack's core, so it needs a shard. */
export const RARE = 'Kolbeinsey';
export const VOYAGE = marked('Voyage', `The ship left [Norway] for [Iceland] and passed [${RARE}].`);

/** A visit to the site: the workbench, and what the page offers for storage and offline use. */
export class Visit extends Workbench {
  get badge(): Locator {
    return this.page.getByTitle('Storage, offline use and backups');
  }

  /** The engine's worker of the moment. */
  get worker(): Worker {
    return this.page.workers().findLast((worker) => /\/main-/.test(worker.url())) as Worker;
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name });
  }

  notice(text: string | RegExp): Locator {
    return this.page.locator('.notice, .toast').filter({ hasText: text });
  }

  /** Selects a mention and presses a key: 0 for NIL, u for unsure, 1 for the first candidate. */
  async decide(words: string, key: string): Promise<void> {
    await this.mention(words).click();
    await this.press(key);
  }

  expectState(words: string, state: string): Promise<void> {
    return expect(this.mention(words)).toHaveAttribute('data-state', state);
  }

  expectLink(words: string, title = words): Promise<void> {
    return expect(this.mention(words)).toHaveAttribute('data-title', title);
  }

  /** Gives the path of the downloaded file. */
  async backUp(): Promise<string> {
    await this.badge.click();
    const download = this.page.waitForEvent('download');
    await this.button(/^Back up$/).click();
    return (await download).path();
  }

  async backedUp(): Promise<Backup> {
    return readBackup(new Blob([readFileSync(await this.backUp())]));
  }

  /** The names of the pack files that the browser has kept. */
  keptFiles(): Promise<string[]> {
    return this.page.evaluate(async () => {
      const done = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const database = await done(indexedDB.open(`referent:${location.pathname}:shards`));
      const names = await done(database.transaction('files').objectStore('files').getAllKeys());
      database.close();
      return names as string[];
    });
  }
}

/** The site ships `project`, so that the page opens on known mentions. */
export const test = base.extend<{ project: { documents: DocumentRecord[] }; visit: Visit }>({
  project: [{ documents: [VOYAGE] }, { option: true }],
  visit: async ({ page, host, project }, use) => {
    host.sites.set('/', await site({ project: { name: 'Letters', ...project } }));
    await use(new Visit(page));
  },
});
