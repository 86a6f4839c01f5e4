import * as tf from '@tensorflow/tfjs-core';
import { expect, it } from 'vitest';
import { DIM, largestGap, plantedDocuments } from '../models/batch.fixture.ts';
import { collectiveScores } from '../models/collective.ts';
import { sampleRank } from '../models/factor-graph/sample-rank.ts';
import { TEMPLATES } from '../models/factor-graph/templates.ts';
import { untrainedNcel } from '../models/ncel/learn.ts';
import { NCEL_SETTINGS } from '../models/ncel/settings.ts';
import { seededRandom } from '../random.ts';
import { selectBackend } from './backend.ts';
import { trafficOf } from './traffic.ts';
import { registerWebGpu } from './webgpu.ts';

const random = seededRandom(1);

it('starts a backend that two linkers ask for at once', async () => {
  const backends = await Promise.all([selectBackend('wasm'), selectBackend('wasm')]);
  expect(backends).toEqual([{ name: 'wasm' }, { name: 'wasm' }]);
});

it('runs a traced batch in ops on WebGPU, with the scores of WASM', async () => {
  const data = plantedDocuments([12, 2, 9]);
  const models = {
    ncel: untrainedNcel({ ...NCEL_SETTINGS.shipped, hidden: 8, state: 4, convolutions: 1 }, DIM, random),
    'factor-graph': sampleRank({ templates: TEMPLATES, window: 4, threshold: 0.3 }, [data], {
      epochs: 3,
      random,
    }),
  };
  await selectBackend('wasm');
  const expected = await collectiveScores(models, data.batch);
  await selectBackend('webgpu');
  const { dispatches } = await trafficOf(async () => {
    const scores = await collectiveScores(models, data.batch, { trace: {} });
    for (const name of Object.keys(models))
      expect(largestGap(scores[name], expected[name]), name).toBeLessThan(1e-4);
  });
  expect(dispatches).toBeGreaterThan(0);
});

it('lets go of spare buffers once there are too many', async () => {
  await selectBackend('webgpu');
  const { device } = await registerWebGpu();
  const pool = device.bufferManager;
  for (const size of [100e6, 101e6, 102e6])
    pool.releaseBuffer(pool.acquireBuffer(size, GPUBufferUsage.STORAGE));
  expect([...(await tf.neg([2]).data())]).toEqual([-2]);
  expect(pool.numBytesAllocated).toBeLessThan(100e6);
});

it('gives no answer after the device has refused a command', async () => {
  await selectBackend('webgpu');
  const { device } = await registerWebGpu();
  device.device.createShaderModule({ code: 'no shader' });
  await expect(tf.neg([2]).data()).rejects.toThrow('WGSL');
});
