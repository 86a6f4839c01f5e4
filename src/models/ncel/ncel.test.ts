import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { CONTEXT_WORDS } from '../../candidates/batch.ts';
import { selectBackend } from '../../compute/backend.ts';
import { seededRandom } from '../../random.ts';
import { featureColumns } from '../../weights/weights.ts';
import { accuracyOf, DIM, largestGap, plantedDocuments, SLOTS } from '../batch.fixture.ts';
import { descend, gradientsOf } from '../learning/descent.ts';
import { passagesOf } from '../passages.ts';
import { relating } from '../relations.ts';
import { FEATURE_NAMES } from '../scalars.ts';
import { evaluate, uploadMatrices } from '../tensors.ts';
import type { Trace } from '../trace.ts';
import { ncelInputs, uploadInputs } from './inputs.ts';
import { ncelExamples, ncelObjective, untrainedNcel } from './learn.ts';
import { ncelScores } from './ncel.ts';
import { convolve } from './network.ts';
import { NCEL_SETTINGS, type NcelSettings } from './settings.ts';

const SMALL = {
  ...NCEL_SETTINGS.shipped,
  window: 3,
  threshold: 0.3,
  hidden: 12,
  state: 8,
  convolutions: 2,
};
const SMALL_PAPER = { ...NCEL_SETTINGS.paper, threshold: 0.6, hidden: 12 };

const untrained = (settings: NcelSettings) => untrainedNcel(settings, DIM, seededRandom(1));
const cosine = (a: Float32Array, i: number, b: Float32Array, j: number) =>
  a.subarray(i * DIM, (i + 1) * DIM).reduce((sum, value, k) => sum + value * b[j * DIM + k], 0);

/** The whole batch as one passage. */
function inputsOf(batch, settings) {
  const columns = featureColumns(untrained(settings).features, FEATURE_NAMES);
  const [passage] = passagesOf(batch, batch.mentions);
  return ncelInputs({ batch, relate: relating(batch), settings, columns }, passage);
}

/** The edge between two candidates of `SMALL_PAPER`, from section 3.3. */
function paperEdge(batch, a: number, b: number) {
  const documentOf = (m: number) => batch.documentStarts.findLastIndex((start) => start <= m);
  const [i, j] = [Math.floor(a / SLOTS), Math.floor(b / SLOTS)];
  if (i === j || Math.abs(i - j) > SMALL_PAPER.window || documentOf(i) !== documentOf(j)) return 0;
  const similarity = cosine(batch.entityVectors, batch.entities[a], batch.entityVectors, batch.entities[b]);
  return Math.max(0, similarity - SMALL_PAPER.threshold) / (1 - SMALL_PAPER.threshold);
}

async function traced(settings: NcelSettings, batch, switches = {}) {
  const trace: Trace = {};
  await ncelScores(untrained(settings), batch, { trace, switches });
  return trace.ncel;
}

beforeAll(() => selectBackend('wasm'));

describe('NCEL', () => {
  it('convolves over sub-graphs as a dense, row-normalised adjacency matrix would', async () => {
    const { batch } = plantedDocuments([9, 1, 5]);
    const { inputs, nodes } = inputsOf(batch, SMALL_PAPER);
    const places = [...nodes.placeOf];
    const random = seededRandom(2);
    const states = places.map(() => random());
    const strengths = places.map(() => random());
    const dense = places.map((a) => {
      const row = places.map((b, node) => strengths[node] * paperEdge(batch, a, b));
      const withSelf = row.reduce((total, value) => total + value, 1);
      return row.reduce((total, value, node) => total + (value / withSelf) * states[node], 0);
    });
    const column = (values: number[]) => tf.tensor(values, [values.length, 1]);
    const [, sparse] = await evaluate(() =>
      convolve(uploadInputs(inputs).edges, column(strengths), column(states)),
    );
    expect(Math.max(...dense)).toBeGreaterThan(0.3);
    expect(largestGap(sparse, dense)).toBeLessThan(1e-5);
  });

  it('attends to each word in proportion to its clamped cosine with the candidate', async () => {
    const { batch } = plantedDocuments([3]);
    const cosines = [...batch.context.subarray(0, CONTEXT_WORDS)].map((word) =>
      Math.max(0, cosine(batch.wordVectors, word, batch.entityVectors, batch.entities[1])),
    );
    const sum = cosines.reduce((total, value) => total + value);
    const attention = (await traced(SMALL, batch)).attention.subarray(CONTEXT_WORDS, 2 * CONTEXT_WORDS);
    expect(
      largestGap(
        attention,
        cosines.map((value) => value / sum),
      ),
    ).toBeLessThan(1e-6);
  });

  it.each([
    ['shipped', SMALL],
    ['paper', SMALL_PAPER],
  ])('has gradients that match finite differences in the %s setting', async (_, settings) => {
    const model = untrained(settings);
    const random = seededRandom(3);
    for (const { values } of Object.values(model.matrices))
      values.set(values.map((v) => v + random() * 0.2 - 0.1));
    const [loss] = ncelObjective(model, ncelExamples(model, plantedDocuments([90, 2]))).minibatches;
    const gradients = await gradientsOf(model.matrices, loss);
    for (const [name, { values }] of Object.entries(model.matrices)) {
      const start = values.slice();
      const slope = Math.hypot(...gradients[name]);
      // The paper's softmax is blind to a shift of all its scores.
      if (settings.messages === 'paper' && name.endsWith('Bias') && slope < 1e-5) continue;
      const lossAt = async (step: number) => {
        values.set(start.map((value, k) => value + (step * gradients[name][k]) / slope));
        return (await evaluate(() => [loss(uploadMatrices(model.matrices))]))[0][0];
      };
      const measured = ((await lossAt(4e-3)) - (await lossAt(-4e-3))) / 8e-3;
      values.set(start);
      expect(Math.abs(measured - slope), name).toBeLessThan(0.02 * slope + 1e-4);
    }
  });

  it('traces the edges that it uses, and the scores that it gives', async () => {
    const { batch } = plantedDocuments([12]);
    const { edges, stages, window } = await traced(SMALL_PAPER, batch);
    const expected = edges.map((_, at) => {
      const [place, position] = [
        Math.floor(at / (2 * window * SLOTS)),
        Math.floor(at / SLOTS) % (2 * window),
      ];
      const other = Math.floor(place / SLOTS) - window + position + (position < window ? 0 : 1);
      return other >= 0 && other < 12 ? paperEdge(batch, place, other * SLOTS + (at % SLOTS)) : 0;
    });
    expect(Math.max(...edges)).toBeGreaterThan(0.3);
    expect(largestGap(edges, expected)).toBeLessThan(1e-5);
    expect(stages.at(-1)).toEqual(await ncelScores(untrained(SMALL_PAPER), batch));
  });

  it('runs with the graph or the attention switched off', async () => {
    const { batch } = plantedDocuments([12]);
    const [whole, alone] = [await traced(SMALL, batch), await traced(SMALL, batch, { graph: false })];
    expect(Math.max(...alone.edges)).toBe(0);
    expect(alone.stages[0]).toEqual(whole.stages[0]);
    expect(alone.stages.at(-1)).not.toEqual(whole.stages.at(-1));
    const { attention } = await traced(SMALL, batch, { attention: false });
    expect(new Set(attention.subarray(0, CONTEXT_WORDS).filter(Boolean)).size).toBe(1);
  });

  it('learns from the graph what the local model cannot', async () => {
    const test = plantedDocuments(Array(25).fill(12), 1000);
    const accuracyWith = async (settings: NcelSettings) => {
      const model = untrained({ ...settings, embeddings: false });
      const objective = ncelObjective(model, ncelExamples(model, plantedDocuments(Array(64).fill(12))));
      await descend(model.matrices, objective, { epochs: 25, rate: 0.03, decay: 0, random: seededRandom(1) });
      return accuracyOf(test, await ncelScores(model, test.batch));
    };
    expect(await accuracyWith(SMALL)).toBeGreaterThan(0.93);
    expect(await accuracyWith({ ...SMALL, global: false })).toBeLessThan(0.78);
  });

  it.each(Object.entries(NCEL_SETTINGS))('runs in the %s setting', async (_, settings) => {
    const scores = await ncelScores(untrained(settings), plantedDocuments([4, 0, 1]).batch);
    expect(scores.filter(Number.isFinite)).toHaveLength(5 * SLOTS);
  });
});
