import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { SiteFiles } from '../../cli/site-files.ts';
import { allFiles } from '../../src/pack/manifest.ts';
import { contentName } from '../../src/pack/source.ts';
import { PARTS, site } from '../host.ts';
import { MANIFEST, shardOf } from './pack.ts';
import { expect, RARE, test, VOYAGE } from './visit.ts';

test.use({ serviceWorkers: 'allow' });

/** The next version of the site: one shard has changed, and there is a new document. */
async function nextSite(folder: string): Promise<{ files: SiteFiles; changed: string }> {
  const old = shardOf(RARE);
  // Readers pass over the date in a gzip header.
  const bytes = readFileSync(join(PARTS.pack, old)).fill(1, 4, 8);
  const changed = await contentName(bytes);
  const shards = MANIFEST.shards.map((shard) => (shard.name === old ? { ...shard, name: changed } : shard));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'manifest.json'), JSON.stringify({ ...MANIFEST, shards }));
  const files = await site({ pack: folder, project: { name: 'Next', documents: [VOYAGE] } });
  for (const { name } of allFiles(MANIFEST)) files.set(`model-shards/${name}`, join(PARTS.pack, name));
  files.delete(`model-shards/${old}`);
  return { files: files.set(`model-shards/${changed}`, bytes), changed };
}

test('an update arrives whole or not at all, fetches only what changed, and keeps decisions', async ({
  visit,
  host,
  page,
}, { outputDir }) => {
  const version = () => page.locator('meta[name=referent-version]').getAttribute('content');
  /** Has the browser look for an update, as it does on each visit, and gives how that ended. */
  const update = () =>
    page.evaluate(async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      if (installing) await new Promise((resolve) => installing.addEventListener('statechange', resolve));
      return installing?.state;
    });
  async function linksOffline(): Promise<void> {
    await visit.expectState('Iceland', 'unsure');
    await visit.expectState('Norway', 'accepted');
    await visit.mention(RARE).click();
    await expect(visit.candidates.first()).toHaveText(RARE);
  }

  await visit.open();
  await visit.expectLink(RARE);
  await visit.decide('Iceland', 'u');
  await visit.decide('Norway', 'Enter');
  await expect(visit.badge).toHaveText('Ready offline');
  const first = await version();
  const oldPage = host.sites.get('/')?.get('index.html');
  const { files, changed } = await nextSite(outputDir);
  host.sites.set('/', files);

  await test.step('a part that is stale, wrong or missing drops it', async () => {
    for (const part of [/index\.html$/, /project-.*json$/, new RegExp(changed)]) {
      host.fault = (path, response) => part.test(path) && !!response.end(oldPage);
      expect(await update()).toBe('redundant');
    }
    host.down = true;
    await page.reload();
    expect(await version()).toBe(first);
    await linksOffline();
  });

  await test.step('a whole one is offered, and works offline at once', async () => {
    await visit.linked();
    const kept = await visit.keptFiles();
    Object.assign(host, { down: false, fault: undefined });
    host.requests.length = 0;
    await update();
    await expect(visit.notice('A new version is ready')).toBeVisible();
    expect(host.shardRequests).toContain(changed);
    expect(host.shardRequests.filter((name) => kept.includes(name))).toEqual([]);
    host.down = true;
    await Promise.all([page.waitForEvent('load'), visit.button('Reload').click()]);
    expect(await version()).not.toBe(first);
    await linksOffline();
    await expect.poll(() => visit.keptFiles()).not.toContain(shardOf(RARE));
  });
});
