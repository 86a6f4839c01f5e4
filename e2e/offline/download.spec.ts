import { allFiles } from '../../src/pack/manifest.ts';
import { CORE, MANIFEST } from './pack.ts';
import { expect, test } from './visit.ts';

test.use({ serviceWorkers: 'allow' });

test('"Download everything" pauses, outlasts a dropped network, and ends all fetching', async ({
  visit,
  host,
  context,
  page,
}) => {
  test.slow();
  await visit.open();
  await visit.decide('Iceland', 'u');
  await expect(visit.badge).toHaveText('Ready offline');
  await visit.badge.click();
  const progress = () => page.getByLabel('Pack data kept').evaluate((bar: HTMLProgressElement) => bar.value);
  let allowed = 20;
  host.fault = (path) => path.endsWith('.bin') && allowed-- <= 0;

  await test.step('it shows its progress, and pauses', async () => {
    const before = await progress();
    await visit.button(/^Download everything \([\d.]+ MB\)/).click();
    await expect.poll(progress).toBeGreaterThan(before);
    await visit.button('Pause').click();
    await expect(visit.button(/^Resume/)).toBeVisible();
  });

  await test.step('the network drops in the middle of a file', async () => {
    allowed = 20;
    host.fault = (_, response, bytes = new Uint8Array()) => {
      if (allowed-- > 0) return false;
      response.writeHead(200, { 'content-length': bytes.length });
      response.write(bytes.subarray(0, 100), () => response.destroy());
      return true;
    };
    await visit.button(/^Resume/).click();
    await expect(visit.notice('The download stopped')).toContainText('What has arrived is kept');
  });

  await test.step('it goes on by itself, and fetches only the rest', async () => {
    const kept = new Set(await visit.keptFiles());
    host.requests.length = 0;
    host.fault = undefined;
    await expect(visit.badge).toHaveText('Fully offline', { timeout: 240_000 });
    const rest = allFiles(MANIFEST).filter(({ name }) => !kept.has(name));
    expect(new Set(host.shardRequests)).toEqual(new Set(rest.map(({ name }) => name)));
  });

  await test.step('then a new visit and new names fetch nothing', async () => {
    host.requests.length = 0;
    await visit.open();
    await visit.paste('Flights from Germany do not reach Ittoqqortoormiit.');
    await visit.expectLink('Ittoqqortoormiit');
    // The browser itself looks for a new version on each visit.
    expect(host.requests.filter(({ url }) => url !== '/service-worker.js').map(({ url }) => url)).toEqual([]);
  });

  await test.step('freeing it leaves the core and the decisions', async () => {
    host.down = true;
    await context.setOffline(true);
    await visit.badge.click();
    await visit.button(/^Free [\d.]+ MB/).click();
    await expect(visit.button('Free 0.0 MB')).toBeVisible();
    expect(new Set(await visit.keptFiles())).toEqual(new Set(CORE));
    await visit.open();
    await visit.documents.first().click();
    await visit.expectLink('Norway');
    await visit.expectState('Iceland', 'unsure');
  });
});
