import type { CDPSession } from '@playwright/test';
import { expect, RARE, test, type Visit } from './visit.ts';

/** Decides, moves on, undoes and redoes. It leaves the document as it was, so counts can be compared. */
const ROUND = ['1', 'u', 'z', 'z', 'Z', 'z', '0', 'z'];

/** Keys are sent from inside the page, each after the last one's re-scoring, to keep the test quick. */
async function edit({ page }: Visit, edits: number): Promise<void> {
  await page.evaluate(
    async ([keys, count]) => {
      for (let i = 0; i < count; i++) {
        const key = keys[i % keys.length];
        const shiftKey = key !== key.toLowerCase();
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key, shiftKey, bubbles: true }));
        do await new Promise((resolve) => setTimeout(resolve));
        while (document.querySelector('[data-linking=true]'));
      }
    },
    [ROUND, edits] as const,
  );
}

async function counts(visit: Visit, browser: CDPSession): Promise<Record<string, number>> {
  await visit.linked();
  await visit.saved();
  await browser.send('HeapProfiler.collectGarbage');
  const { jsEventListeners: listeners } = await browser.send('Memory.getDOMCounters');
  const engine: Record<string, number> = await visit.worker.evaluate(`({
    tensors: _tfengine.memory().numTensors,
    buffers: _tfengine.memory().numDataBuffers,
    backendBuffers: _tfengine.backend.numDataIds(),
    gpuBuffers: self.gpuBuffers,
    scored: self.scored,
  })`);
  return { listeners, ...engine };
}

// The software adapter takes a second for what WASM does in milliseconds.
for (const [backend, edits] of [
  ['wasm', 2000],
  ['webgpu', ROUND.length],
] as const) {
  test(`${edits} edits on ${backend} leave tensors, buffers and listeners flat`, async ({
    visit,
    context,
    page,
  }) => {
    test.slow();
    await page.addInitScript(`
      localStorage.setItem('referent:/:backend', '${backend}');
      localStorage.setItem('referent:/:actions-until-reminder', 'Infinity');
    `);
    await visit.open();
    await visit.expectLink(RARE);
    await expect(page.locator('[data-backend]')).toHaveAttribute('data-backend', backend);
    // Counts the replies of the worker, to show that the edits do reach the models, and GPU buffers.
    await visit.worker.evaluate(`{
      const { postMessage } = MessagePort.prototype;
      self.scored = 0;
      MessagePort.prototype.postMessage = function (reply, ...rest) {
        if (reply?.value?.documents) self.scored++;
        return postMessage.call(this, reply, ...rest);
      };
      const [{ createBuffer }, { destroy }] = [GPUDevice.prototype, GPUBuffer.prototype];
      self.gpuBuffers = 0;
      GPUDevice.prototype.createBuffer = function (options) {
        self.gpuBuffers++;
        return createBuffer.call(this, options);
      };
      GPUBuffer.prototype.destroy = function () {
        self.gpuBuffers--;
        destroy.call(this);
      };
    }`);
    const browser = await context.newCDPSession(page);
    // Painting in software would take most of the test's time.
    await page.addStyleTag({ content: 'body { opacity: 0 }' });
    await edit(visit, ROUND.length);
    const { scored: before, listeners: atFirst, ...first } = await counts(visit, browser);
    await edit(visit, edits);
    const { scored, listeners, ...last } = await counts(visit, browser);
    expect(scored - before).toBeGreaterThanOrEqual(edits / 2);
    expect(last).toEqual(first);
    // A toast or a request in flight holds a few for a moment.
    expect(listeners).toBeLessThan(atFirst + 10);
  });
}
