import type { ServerResponse } from 'node:http';
import { beforeWorker, type Host } from '../host.ts';
import { shardOf } from './pack.ts';
import { expect, RARE, test, type Visit } from './visit.ts';

/** Leaves requests for a shard unanswered until they are released, which keeps a call in flight. */
function hold(host: Host, name: string) {
  const held: [ServerResponse, Uint8Array?][] = [];
  host.fault = (path, response, bytes) => path.endsWith(name) && held.push([response, bytes]) > 0;
  return {
    asked: (times: number) => expect.poll(() => held.length).toBe(times),
    release() {
      host.fault = undefined;
      for (const [response, bytes] of held) response.end(bytes);
    },
  };
}

async function chooseWebGpu({ page }: Visit): Promise<void> {
  await page.addInitScript(() => localStorage.setItem('referent:/:backend', 'webgpu'));
}

test('a worker that dies in the middle of a call is replaced, and the call is answered', async ({
  visit,
  host,
}) => {
  const shard = hold(host, shardOf(RARE));
  await visit.open();
  await shard.asked(1);
  await visit.decide('Iceland', 'u');
  await visit.worker.evaluate(() => void setTimeout(() => close()));
  await shard.asked(2);
  shard.release();
  await visit.expectLink(RARE);
  await visit.expectState('Iceland', 'unsure');
});

test('a worker that cannot start is reported, and tried again', async ({ visit, host }) => {
  host.fault = (path, response) => /\/main-.*\.js$/.test(path) && !!response.writeHead(500).end();
  await visit.open();
  await expect(visit.notice('The linker cannot start')).toBeVisible();
  await visit.decide('Iceland', 'u');
  host.fault = undefined;
  await visit.expectLink(RARE);
  await visit.expectState('Iceland', 'unsure');
});

test('when the GPU device is lost, linking carries on with WASM', async ({ visit, host }) => {
  await chooseWebGpu(visit);
  const shard = hold(host, shardOf(RARE));
  await visit.open();
  await shard.asked(1);
  await expect(visit.button('Running on WebGPU')).toBeVisible();
  await visit.decide('Iceland', 'u');
  await visit.worker.evaluate('setTimeout(() => _tfengine.backend.device.destroy())');
  await expect(visit.notice('carries on with WASM')).toBeVisible();
  shard.release();
  await visit.expectLink(RARE);
  await expect(visit.button('Running on WASM')).toBeVisible();
  await visit.expectState('Iceland', 'unsure');
});

test('a GPU that returns zeros fails the self-check and is never used', async ({ visit, host }) => {
  await chooseWebGpu(visit);
  beforeWorker(host, 'GPUComputePassEncoder.prototype.dispatchWorkgroups = () => {}');
  await visit.open();
  await expect(visit.notice('failed its self-check')).toBeVisible();
  await visit.expectLink(RARE);
  await expect(visit.button('Running on WASM')).toBeVisible();
});

test('results that arrive after the text has changed are never shown', async ({ visit, host, page }) => {
  const shard = hold(host, shardOf(RARE));
  await visit.open();
  await shard.asked(1);
  const painted = new Set<string>();
  await page.exposeFunction('onPainted', (pair: string) => painted.add(pair));
  await page.evaluate(`new MutationObserver(() => {
    for (const { textContent, dataset } of document.querySelectorAll('.mention[data-title]')) {
      onPainted(textContent + ' → ' + dataset.title);
    }
  }).observe(document.body, { subtree: true, childList: true, attributes: true })`);

  await visit.press('e', 'Control+End', 'ArrowLeft', 'Control+Shift+ArrowLeft');
  await page.keyboard.insertText('Greenland');
  await visit.press('Control+Home');
  await page.keyboard.insertText('At dawn. ');
  await visit.press('Escape');
  shard.release();

  await visit.expectLink('Greenland');
  await visit.linked();
  await expect.poll(() => painted).toContain('Greenland → Greenland');
  expect([...painted].filter((pair) => !/^(\w+) → \1/.test(pair))).toEqual([]);
});
