import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { selectBackend } from '../compute/backend.ts';
import { MODEL_NAMES } from '../linker/types.ts';
import { seededRandom } from '../random.ts';
import { softmax } from '../vectors/softmax.ts';
import { rankerOf, scoreRows } from '../weights/ranker.ts';
import { encodeWeights } from '../weights/weights.ts';
import { DIM, decide, largestGap, plantedDocuments, SLOTS, setFeature } from './batch.fixture.ts';
import { CALIBRATION_FEATURES, calibrate, calibrationRows, OUTCOMES } from './calibration.ts';
import { STACKING_FEATURES } from './combined.ts';
import { sampleRank } from './factor-graph/sample-rank.ts';
import { TEMPLATES } from './factor-graph/templates.ts';
import { descend } from './learning/descent.ts';
import { NIL } from './learning/labelled.ts';
import { learnCalibration, learnRanker, untrainedRanker } from './learning/rankers.ts';
import { loadModels, type Models } from './models.ts';
import { ncelExamples, ncelObjective, untrainedNcel } from './ncel/learn.ts';
import { NCEL_SETTINGS } from './ncel/settings.ts';

const random = seededRandom(1);
const schedule = { epochs: 25, rate: 0.03, decay: 0, random };
let models: Models;

beforeAll(async () => {
  await selectBackend('wasm');
  const data = plantedDocuments([...Array(64).fill(12), ...Array(40).fill(2)]);
  const ncel = untrainedNcel(
    { ...NCEL_SETTINGS.shipped, hidden: 12, state: 8, embeddings: false },
    DIM,
    random,
  );
  await descend(ncel.matrices, ncelObjective(ncel, ncelExamples(ncel, data)), schedule);
  const combined = untrainedRanker(STACKING_FEATURES, 4, 1, random);
  for (const name of ['ncel', 'factorGraph'])
    combined.matrices.linear.values[STACKING_FEATURES.indexOf(`${name}/logProbability`)] = 2;
  const factorGraph = sampleRank({ templates: TEMPLATES, window: 4, threshold: 0.3 }, [data], {
    epochs: 3,
    random,
  });
  const weights = { ncel, combined, 'factor-graph': factorGraph };
  models = loadModels((name) => weights[name] && encodeWeights(weights[name]));
});

describe('the models', () => {
  it('give a document the same result whatever else is in the batch', async () => {
    const alone = await models.predict(plantedDocuments([9], 7).batch, MODEL_NAMES);
    const among = await models.predict(plantedDocuments([600, 2, 9, 30], 5).batch, MODEL_NAMES);
    for (const name of MODEL_NAMES) {
      expect(
        largestGap(alone[name], among[name].subarray(602 * (SLOTS + 1), 611 * (SLOTS + 1))),
        name,
      ).toBeLessThan(1e-5);
    }
  });

  it.each(['ncel', 'factor-graph', 'combined'] as const)(
    'take a decision as evidence in %s',
    async (name) => {
      const { batch } = plantedDocuments([2]);
      batch.groups.set([0, 1]);
      batch.counts[1] = 2;
      // The entities 1 and 9 share one topic, and 2 and 10 another.
      batch.entities.set([9, 10, 0, 0], SLOTS);
      for (const slot of [0, 1])
        for (const feature of ['prior', 'relativeTermFrequency', 'editSimilarity', 'documentSimilarity'])
          setFeature(batch, 1, slot, feature, 0.5);
      for (const slot of [0, 1]) {
        decide(batch, 0, 1 + slot);
        const probabilities = (await models.predict(batch, [name]))[name];
        expect(probabilities[0]).toBe(1);
        expect(probabilities[SLOTS + 1 + slot]).toBeGreaterThan(0.7);
      }
    },
  );

  it('keep, when combined, how far NCEL rates a mention above "none of these"', async () => {
    const { batch } = plantedDocuments([12]);
    const { ncel, combined } = await models.score(batch, ['combined']);
    const levels = (scores: Float32Array) =>
      [...batch.counts].map(
        (count, m) => count && softmax(scores, m * SLOTS, count, new Float32Array(SLOTS)),
      );
    expect(largestGap(ncel, combined)).toBeGreaterThan(0.1);
    expect(largestGap(levels(ncel), levels(combined))).toBeLessThan(1e-2);
  });

  it('answer NIL where there is no candidate, take an empty batch, and free their tensors', async () => {
    const tensors = tf.memory().numTensors;
    const { batch } = plantedDocuments([3]);
    await models.predict(batch, MODEL_NAMES, { trace: {} });
    batch.counts.fill(0);
    for (const probabilities of Object.values(await models.predict(batch, MODEL_NAMES))) {
      expect([...probabilities.subarray(0, SLOTS + 1)]).toEqual([0, 0, 0, 0, 1]);
    }
    expect((await models.predict(plantedDocuments([]).batch, MODEL_NAMES)).combined).toHaveLength(0);
    expect(tf.memory().numTensors).toBe(tensors);
  });

  it('say what to do when a pack has no weights', async () => {
    const { batch } = plantedDocuments([3]);
    await expect(loadModels(() => undefined).predict(batch, ['ncel'])).rejects.toThrow('referent train');
  });
});

describe('the small networks', () => {
  it('learn a ranking that no linear rule gives', async () => {
    const examples = Array.from({ length: 1000 }, () => {
      const rows = Float32Array.from({ length: 3 }, () => 2 * random() - 1);
      const distances = rows.map((value) => Math.abs(value));
      return { rows, label: distances.indexOf(Math.min(...distances)), weight: 1 };
    });
    const ranker = untrainedRanker(['x'], 16, 1, random);
    await learnRanker(ranker, examples, schedule);
    const [low, middle, high] = scoreRows(rankerOf(ranker), Float32Array.of(-0.4, 0, 0.4), 3);
    expect(middle).toBeGreaterThan(Math.max(low, high) + 1);
  });

  it('learn the share of NIL, and tame scores that are too sure', async () => {
    const { batch } = plantedDocuments([2000]);
    batch.counts.fill(2);
    const scores = new Float32Array(2000 * SLOTS).map((_, at) => (at % SLOTS === 0 ? 2 : 0));
    const rows = calibrationRows(batch, scores);
    const width = CALIBRATION_FEATURES.length;
    const examples = Array.from({ length: 2000 }, (_, m) => ({
      rows: rows.subarray(m * width, (m + 1) * width),
      scores: Float32Array.of(2, 0),
      label: [NIL, 0, 0, 0, 1][m % 5],
      weight: 1,
    }));
    const head = untrainedRanker(CALIBRATION_FEATURES, 2, OUTCOMES.length + 1, random);
    await learnCalibration(head, examples, { ...schedule, epochs: 10 });
    const probabilities = calibrate(rankerOf(head), batch, scores);
    const mean = (slot: number) =>
      examples.reduce((sum, _, m) => sum + probabilities[m * (SLOTS + 1) + slot], 0) / 2000;
    expect(largestGap([0, 1, SLOTS].map(mean), [0.6, 0.2, 0.2])).toBeLessThan(0.03);
  });
});
