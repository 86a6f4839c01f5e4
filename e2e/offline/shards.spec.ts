import type { Fault } from '../host.ts';
import { CORE, shardOf } from './pack.ts';
import { expect, RARE, test } from './visit.ts';

type Answer = (response: Parameters<Fault>[1], bytes: Uint8Array) => unknown;

const onFile =
  (name: string, answer: Answer): Fault =>
  (path, response, bytes) =>
    path.endsWith(name) && !!answer(response, bytes as Uint8Array);

const flipped: Answer = (response, bytes) => response.end(bytes.map((byte, at) => byte ^ Number(at === 99)));
const indexPage: Answer = (response) =>
  response.setHeader('content-type', 'text/html').end('<!doctype html>');

const FAULTS: [string, Answer, RegExp][] = [
  ['missing', (response) => response.writeHead(404).end(), /missing: the host answered 404/],
  ['corrupt', flipped, /damaged/],
  [
    'cut off by the network',
    (response, bytes) =>
      response.writeHead(200, { 'content-length': bytes.length }).write('x', () => response.destroy()) ||
      true,
    /network is out of reach/,
  ],
  ['truncated on the host', (response, bytes) => response.end(bytes.subarray(0, -1)), /damaged/],
  [
    'too large',
    (response) => response.writeHead(200, { 'content-length': 1e10 }).write('x') || true,
    /Over the limit/,
  ],
  ['answered with the index page', indexPage, /damaged or is not a pack file/],
];

test('a bad shard fails its mention alone, is never kept, and is fetched again', async ({ visit, host }) => {
  host.fault = onFile(shardOf(RARE), FAULTS[0][1]);
  await visit.open();
  await visit.expectLink('Norway');
  await visit.decide('Iceland', 'u');
  await visit.mention(RARE).click();
  for (const [name, answer, message] of FAULTS) {
    await test.step(name, async () => {
      host.fault = onFile(shardOf(RARE), answer);
      await visit.button('Try now').click();
      await expect(visit.notice('This mention could not be linked')).toContainText(message);
      await visit.linked();
      await visit.expectState(RARE, 'failed');
      expect(await visit.keptFiles()).not.toContain(shardOf(RARE));
    });
  }
  await visit.button(/^Search/).click();
  await expect(visit.page.getByRole('dialog')).toContainText('Results may be missing');
  await visit.page.keyboard.press('Escape');
  host.fault = undefined;
  await visit.expectLink(RARE);
  await visit.expectState('Iceland', 'unsure');
});

test('without its core the linker says why, while deciding and exporting go on', async ({ visit, host }) => {
  host.fault = onFile('manifest.json', indexPage);
  await visit.open();
  await expect(visit.notice('The linker cannot start')).toContainText('manifest.json is not JSON');
  host.fault = onFile(CORE[0], flipped);
  await visit.button('Try again').click();
  await expect(visit.notice('The linker cannot start')).toContainText('damaged');

  await visit.mention('Norway').click();
  await visit.linkTo('Norway');
  await visit.button('Export').click();
  const download = visit.page.waitForEvent('download');
  await visit.button(/^Download/).click();
  expect(String(await (await (await download).createReadStream()).toArray())).toContain('"title":"Norway"');

  host.fault = undefined;
  await visit.expectLink(RARE);
  await expect(visit.notice('The linker cannot start')).toBeHidden();
});

test('a second visit fetches no shard, but for one that was damaged in storage', async ({ visit, host }) => {
  await visit.open();
  await visit.expectLink(RARE);
  await expect.poll(() => visit.keptFiles()).toEqual(expect.arrayContaining([...CORE, shardOf(RARE)]));
  const kept = await visit.keptFiles();
  await visit.page.evaluate(
    (name) =>
      new Promise((resolve) => {
        const opening = indexedDB.open('referent:/:shards');
        opening.onsuccess = () => {
          const transaction = opening.result.transaction('files', 'readwrite');
          transaction.objectStore('files').put(new Uint8Array(9), name);
          transaction.oncomplete = resolve;
        };
      }).then(() => {}),
    shardOf(RARE),
  );
  await visit.page.goto('about:blank');
  host.requests.length = 0;
  await visit.open();
  await visit.mention(RARE).click();
  await expect(visit.candidates.first()).toHaveText(RARE);
  expect(host.shardRequests.filter((name) => kept.includes(name))).toEqual([shardOf(RARE)]);
});
