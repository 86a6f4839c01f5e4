import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, it } from 'vitest';
import type { Batch } from '../../candidates/batch.ts';
import { featureIndex } from '../../candidates/features.ts';
import { DIM, decide, largestGap, plantedDocuments, SLOTS } from '../../models/batch.fixture.ts';
import { plainScores } from '../../models/collective.ts';
import { localFactors, localScores as plainLocalScores } from '../../models/factor-graph/factors.ts';
import {
  isPairTemplate,
  planFeatures,
  TEMPLATES,
  templateFeatures,
} from '../../models/factor-graph/templates.ts';
import { fusedScores } from '../../models/fused.ts';
import { randomMatrix } from '../../models/learning/descent.ts';
import { ncelInputs, uploadInputs } from '../../models/ncel/inputs.ts';
import { untrainedNcel } from '../../models/ncel/learn.ts';
import { convolve } from '../../models/ncel/network.ts';
import { NCEL_SETTINGS } from '../../models/ncel/settings.ts';
import { passagesOf } from '../../models/passages.ts';
import { emptyPair, relatePair, relating } from '../../models/relations.ts';
import { evaluate, upload } from '../../models/tensors.ts';
import { seededRandom } from '../../random.ts';
import { selectBackend } from '../backend.ts';
import { sparseProduct } from '../sparse.ts';
import { trafficOf } from '../traffic.ts';
import { registerWebGpu } from '../webgpu.ts';
import { nodeFeatures } from './attention.ts';
import { band } from './band.ts';
import { beliefs, bySlot, windowMeans } from './beliefs.ts';
import { convolution } from './convolution.ts';
import { dense, layerOf } from './dense.ts';
import { defineKernel } from './kernel.ts';
import { padded, padRows } from './layout.ts';
import { Pass, resident } from './pass.ts';
import { localScores } from './search.ts';

const CLOSE = 1e-4;
const random = seededRandom(1);
const settings = { ...NCEL_SETTINGS.shipped, hidden: 12, state: 8, window: 3, convolutions: 2 };
const { window, threshold, state } = settings;

const { device } = await registerWebGpu();
beforeAll(() => selectBackend('wasm'));

/** Short, empty and long documents, with a decision in one. The longest needs two turns of a workgroup. */
function documents(lengths = [2, 9, 0, 1, 70, 3], seed = 1) {
  const { batch } = plantedDocuments(lengths, seed);
  decide(batch, 4, 7);
  return batch;
}

const batch = documents();
const [passage] = passagesOf(batch);
const columns = Int32Array.from(['editSimilarity', 'prior', 'fixed'], featureIndex);
const { inputs, nodes } = ncelInputs({ batch, relate: relating(batch), settings, columns }, passage);
const matrix = (rows, width) => randomMatrix(rows, width, Math.sqrt(rows / 6), random);
const put = (pass, { values, columns }) => pass.upload(padRows(values, columns), padded(columns));

async function run(compute, rows, width) {
  const pass = new Pass(device, batch);
  return (await pass.evaluate(() => [compute(pass)], rows, width))[0];
}

async function expectOps(fused, plain) {
  const [expected] = await evaluate(() => [plain(uploadInputs(inputs))]);
  expect(expected.some((value) => value !== 0)).toBe(true);
  expect(largestGap(await fused, expected)).toBeLessThan(CLOSE);
}

describe('each kernel gives what the plain ops give', () => {
  it.each(['plus', 'plusMention'])('dense, with two inputs of odd widths and %s', async (finish) => {
    const [a, b] = [7, 2].map((width) => matrix(nodes.count, width));
    const [ofA, ofB, bias] = [7, 2, 1].map((rows) => matrix(rows, 10));
    const other = matrix(finish === 'plus' ? nodes.count : batch.mentions, 10);
    const layer = layerOf(device, [ofA.values, ofB.values], 10, bias.values);
    const fused = (pass) =>
      dense(pass, nodes.count, [put(pass, a), put(pass, b)], layer, {
        [finish]: put(pass, other),
        relu: true,
      });
    await expectOps(run(fused, nodes.count, 10), ({ fromMentions }) => {
      const products = tf.add(tf.matMul(upload(a), upload(ofA)), tf.matMul(upload(b), upload(ofB)));
      const rows = finish === 'plus' ? upload(other) : sparseProduct(fromMentions, upload(other));
      return tf.relu(tf.add(tf.add(products, upload(bias)), rows));
    });
  });

  it('gather and attention', async () => {
    const width = inputs.features.columns;
    const read = resident(device, Float32Array.from(columns), columns.length);
    const fused = run((pass) => nodeFeatures(pass, read, { ...settings, width }), nodes.count, width);
    await expectOps(fused, ({ features }) => features);
  });

  it('the band of related candidates', async () => {
    const width = window * SLOTS * 2;
    const cells = await run((pass) => band(pass, window, threshold), nodes.count, width);
    const [found, expected, pair] = [[], [], emptyPair()];
    for (const [a, m] of nodes.mentionOf.entries()) {
      for (const [b, other] of nodes.mentionOf.entries()) {
        if (other <= m || other > m + window || passage.documents[m] !== passage.documents[other]) continue;
        relatePair(batch, nodes.placeOf[a], nodes.placeOf[b], threshold, pair);
        const at = a * width + 2 * (b - 1 - nodes.mentionOf.lastIndexOf(m));
        found.push(cells[at], cells[at + 1]);
        expected.push(pair.similarity, pair.pageRank);
      }
    }
    expect(expected.filter(Boolean).length).toBeGreaterThan(100);
    expect(largestGap(found, expected)).toBeLessThan(CLOSE);
  });

  const [states, heads] = [matrix(nodes.count, state), matrix(nodes.count, 5)];
  const believed = (pass) => beliefs(pass, put(pass, states), put(pass, heads), featureIndex('fixed'));
  const scoresOf = ({ toSlots, offsets }) =>
    tf.reshape(sparseProduct(toSlots, tf.slice(upload(heads), [0, 0], [-1, 1])), offsets.shape);
  const beliefsOf = (tensors) =>
    sparseProduct(
      tensors.fromSlots,
      tf.reshape(tf.softmax(tf.add(scoresOf(tensors), tensors.offsets)), [-1, 1]),
    );
  const expectedOf = (tensors) =>
    sparseProduct(tensors.toMentions, tf.mul(upload(states), beliefsOf(tensors)));

  it('beliefs, their window means, and scores by slot', async () => {
    await expectOps(run(believed, batch.mentions, state), expectedOf);
    const means = run((pass) => windowMeans(pass, believed(pass), window), batch.mentions, state);
    await expectOps(means, (tensors) => sparseProduct(tensors.window, expectedOf(tensors)));
    const scores = run((pass) => bySlot(pass, put(pass, heads)), batch.mentions, SLOTS);
    await expectOps(scores, (tensors) => tf.slice(scoresOf(tensors), [0, 0], [-1, SLOTS]));
  });

  it('the sub-graph convolution', async () => {
    const fused = (pass) =>
      convolution(pass, put(pass, heads), believed(pass), {
        band: band(pass, window, threshold),
        window,
        message: 4,
      });
    await expectOps(run(fused, nodes.count, 21), (tensors) => {
      const sent = tf.slice(upload(heads), [0, 1], [-1, 4]);
      const parts = [beliefsOf(tensors), ...convolve(tensors.edges, beliefsOf(tensors), sent)];
      return tf.concat(
        parts.map((part) => tf.reshape(part, [nodes.count, -1])),
        1,
      );
    });
  });

  it('local factors', async () => {
    const plan = planFeatures(templateFeatures(['editSimilarity', 'relativeTermFrequency']));
    const [long, short] = [0, 1].map(() => matrix(1, plan.columns.length).values);
    const rows = [long, short].flatMap((weights) => {
      const { linear, steps } = localFactors(plan, weights);
      return [...linear, ...steps.flatMap(Object.values)];
    });
    const weights = resident(device, Float32Array.from(rows), rows.length / 2);
    const fused = (pass) => localScores(pass, weights, pass.upload(Float32Array.of(1, 0, 1, 1, 0, 1), 1));
    const { values } = plainLocalScores({ batch, plan, long, short }, passage, 0);
    const expected = Array.from(nodes.placeOf, (place) => values[place]);
    expect(largestGap(await run(fused, nodes.count, 1), expected)).toBeLessThan(CLOSE);
  });
});

function ncelOf(changes = {}, dim = DIM) {
  const model = untrainedNcel({ ...settings, ...changes }, dim, random);
  for (const [name, { columns }] of Object.entries(model.matrices)) {
    if (name.endsWith('Bias')) model.matrices[name] = matrix(1, columns);
  }
  return model;
}

function factorGraphOf(templates = TEMPLATES) {
  const features = templateFeatures(templates);
  const weights = () => ({
    ...matrix(1, features.length),
    values: Float32Array.from(features, (name) => (isPairTemplate(name) ? 8 : 0.3) * random()),
  });
  return {
    settings: { templates, window, threshold },
    features,
    matrices: { long: weights(), short: weights() },
  };
}

async function expectSameScores(models, of: Batch) {
  const [fused, plain] = [await fusedScores(device, models, of), await plainScores(models, of)];
  for (const name of Object.keys(models))
    expect(largestGap(fused[name], plain[name]), name).toBeLessThan(1e-3);
}

describe('the fused models', () => {
  const models = { ncel: ncelOf(), 'factor-graph': factorGraphOf() };

  it('score as the plain ones do, through a search of many steps', async () => {
    const trace = {};
    await plainScores(models, batch, { trace });
    expect(trace.factorGraph.moves.at(-1).step).toBeGreaterThan(2);
    await expectSameScores(models, batch);
  });

  it('take a new batch with one read-back, no new shader and no buffer left over', async () => {
    await fusedScores(device, models, batch);
    const held = [device.numDataIds(), device.bufferManager.getNumUsedBuffers()];
    for (const [seed, lengths] of [[5], [64, 64], Array(40).fill(8)].entries()) {
      const traffic = await trafficOf(() => expectSameScores(models, documents(lengths, 10 + seed)));
      expect(traffic).toMatchObject({
        compiles: 0,
        readBacks: 1,
        dispatches: 8 + 7 * settings.convolutions,
      });
    }
    expect([device.numDataIds(), device.bufferManager.getNumUsedBuffers()]).toEqual(held);
  });

  it('take the ablations, and sizes that are no multiple of four', async () => {
    const narrowed = (table) => table.filter((_, i) => i % DIM < 6);
    const tables = ['entityVectors', 'senseVectors', 'wordVectors', 'mentionVectors'];
    const odd = {
      ...batch,
      dim: 6,
      ...Object.fromEntries(tables.map((name) => [name, narrowed(batch[name])])),
    };
    const local = { global: false, attention: false, hidden: 5, state: 3, convolutions: 1 };
    // At once, so that one batch asks for shaders while another's are being compiled.
    await Promise.all([
      expectSameScores({ ncel: ncelOf(local, 6), 'factor-graph': factorGraphOf(['sameEntity']) }, odd),
      expectSameScores({ ncel: ncelOf({ embeddings: false }) }, batch),
    ]);
  });

  it('fail, and give no zeros, when the device refuses a shader', async () => {
    const broken = defineKernel({
      name: 'Broken',
      code: () => 'fn compute(index: i32) { result[index] = none; }',
    });
    await expect(run((pass) => pass.run(broken, { rows: 1, width: 1 }), 1, 1)).rejects.toThrow('none');
  });
});
