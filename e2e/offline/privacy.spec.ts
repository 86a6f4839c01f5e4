import { Host } from '../host.ts';
import { expect, test, Visit } from './visit.ts';

test.use({ serviceWorkers: 'allow' });

const SECRET = 'Quillfeather';

// The harness fails every test in which the page asks another host for anything.
test('every request is a bare GET of one of the site’s files', async ({ visit, host, page }) => {
  await visit.open();
  await visit.paste(`Doctor ${SECRET} flew from Paris to Nuuk.`);
  await visit.decide('Paris', 'c');
  await page.keyboard.insertText(SECRET);
  await visit.press('Enter', '/');
  await page.keyboard.insertText(SECRET);
  await expect(visit.dialog.getByRole('option', { name: `Create “${SECRET}”` })).toBeVisible();
  await visit.press('Escape');
  await visit.backUp();
  await expect(visit.badge).toHaveText('Ready offline');
  await expect(page.getByText('hints at the names in your text')).toBeVisible();

  expect(host.shardRequests.length).toBeGreaterThan(0);
  for (const { method, url = '', headers } of host.requests) {
    expect(url === '/' || host.sites.get('/')?.has(url.slice(1)), url).toBe(true);
    expect([method, headers.cookie, headers['content-length']]).toEqual(['GET', undefined, undefined]);
    expect(JSON.stringify(headers)).not.toContain(SECRET);
  }
});

test('neither the page nor its worker can reach another origin', async ({ browser, host }) => {
  const other = new Host();
  await other.listen();
  // Outside the harness, which would count these attempts as faults.
  const visit = new Visit(await browser.newPage({ baseURL: host.origin, serviceWorkers: 'allow' }));
  const send = `fetch('${other.origin}/', { mode: 'no-cors' }).then(() => 'sent', () => 'refused')`;
  const show = `Object.assign(new Image(), { src: '${other.origin}/' }).decode().catch(() => {})`;
  try {
    await visit.open();
    expect(await visit.page.evaluate(send)).toBe('refused');
    await visit.page.evaluate(show);
    await expect(visit.badge).toHaveText('Ready offline');
    expect(await visit.worker.evaluate(send)).toBe('refused');
    expect(other.requests).toEqual([]);
  } finally {
    await visit.page.close();
    other.close();
  }
});
