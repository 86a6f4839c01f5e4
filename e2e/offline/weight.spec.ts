import { gzipSync } from 'node:zlib';
import { expect, test } from './visit.ts';

const MOST_SCRIPT_BYTES = 250_000;

test('the page is usable on at most 250 kB of compressed script', async ({ visit, host }) => {
  const files = host.sites.get('/');
  const first = String(files?.get('index.html')).match(/assets\/[\w-]+\.js\b/g) ?? [];
  const bytes = first.reduce((sum, path) => sum + gzipSync(files?.get(path) as Uint8Array).length, 0);
  expect(bytes).toBeLessThanOrEqual(MOST_SCRIPT_BYTES);

  // No other script ever arrives.
  host.fault = (path) => path.endsWith('.js') && !first.includes(path.slice(1));
  await visit.open();
  await visit.decide('Iceland', 'u');
  await visit.paste('A text of my own.');
  await visit.saved();
});
