import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PARTS, site } from '../host.ts';
import { freePort, NGINX, startNginx } from './nginx.ts';
import { shardOf } from './pack.ts';
import { expect, marked, RARE, test, Visit, VOYAGE } from './visit.ts';

test.use({ serviceWorkers: 'allow' });

const COMMAND = join(PARTS.page, '../cli/main.js');
/** Outside the core. The bundled documents may happen to share a shard with one, but not with all. */
const REMOTE = ['Ittoqqortoormiit', 'Qeqertarsuaq', 'Kangerlussuaq'];

test('a site behind nginx, at a sub-path, works with the network off after one visit', async ({
  page,
  context,
}, { outputDir: folder }) => {
  test.skip(!NGINX && !process.env.CI, 'nginx is not installed.');
  const project = join(folder, 'Letters.jsonl');
  const home = marked('Home', 'She wrote from [Paris].');
  mkdirSync(folder, { recursive: true });
  writeFileSync(project, [home, VOYAGE].map((record) => JSON.stringify(record)).join('\n'));
  const to = join(folder, 'www/lab/demo');
  execFileSync('node', [COMMAND, 'site', to, '--project', project, '--pack', PARTS.pack], { stdio: 'pipe' });
  const port = await freePort();
  let stop = await startNginx(folder, port);
  try {
    const visit = new Visit(page);
    await visit.open(`http://127.0.0.1:${port}/lab/demo`);
    await expect(visit.badge).toHaveText('Ready offline');
    await visit.decide('Paris', 'u');
    await visit.saved();
    const browser = await context.newCDPSession(page);
    const { installabilityErrors } = await browser.send('Page.getInstallabilityErrors');
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

    const kept = await visit.keptFiles();
    const unseen = REMOTE.find((name) => !kept.includes(shardOf(name))) as string;

    await stop();
    await browser.send('Network.clearBrowserCache');
    await page.reload();
    await visit.expectState('Paris', 'unsure');
    await test.step('a bundled document that was never opened links', async () => {
      await visit.press('n');
      await visit.expectLink(RARE);
    });
    await test.step('so do the core’s names, and any other says that it cannot', async () => {
      await visit.paste(`Flights from Germany and Canada do not reach ${unseen}.`);
      await visit.expectLink('Germany');
      await visit.expectState(unseen, 'failed');
    });
    await test.step('it links by itself once the host is back', async () => {
      stop = await startNginx(folder, port);
      await visit.expectLink(unseen);
    });
  } finally {
    await stop();
    rmSync(join(folder, 'www'), { recursive: true });
  }
});

test('two sites on one origin keep apart, and each can be reset', async ({ visit, host, page }) => {
  host.sites.set('/inner/', await site({ project: { name: 'Inner', documents: [VOYAGE] } }));
  // This host answers whatever it lacks with the outer site's page.
  host.fault = (_, response, bytes) =>
    !bytes && !!response.setHeader('content-type', 'text/html').end(host.sites.get('/')?.get('index.html'));
  for (const [path, key] of [
    ['/', 'u'],
    ['/inner/', '0'],
  ]) {
    await visit.open(path);
    await expect(visit.badge).toHaveText('Ready offline');
    await visit.expectState('Norway', 'suggested');
    await visit.decide('Norway', key);
    await visit.saved();
  }

  host.down = true;
  await page.reload();
  await visit.expectState('Norway', 'nil');
  await visit.badge.click();
  await visit.button('Reset the documents').click();
  await visit.expectState('Norway', 'suggested');
  const { projects } = await visit.backedUp();
  expect(projects.map(({ project }) => project.name).sort()).toEqual(['Inner', 'Inner (before reset)']);

  await visit.open('/');
  await visit.expectState('Norway', 'unsure');
  await visit.expectLink(RARE);
});

test('on plain HTTP it links, saves and backs up, and says that it needs the network', async ({
  visit,
  host,
  page,
}) => {
  await visit.open(host.origin.replace('127.0.0.1', 'plain.test'));
  expect(await page.evaluate('[isSecureContext, !!crypto.subtle]')).toEqual([false, false]);
  await visit.expectLink(RARE);
  await visit.decide(RARE, 'Enter');
  await visit.saved();
  await page.reload();
  await visit.expectState(RARE, 'accepted');
  await expect(visit.badge).toHaveText('Needs the network');
  expect((await visit.backedUp()).projects).toHaveLength(1);
});
