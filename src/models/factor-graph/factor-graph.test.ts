import { beforeAll, describe, expect, it } from 'vitest';
import { FEATURES, featureIndex } from '../../candidates/features.ts';
import { selectBackend } from '../../compute/backend.ts';
import { seededRandom } from '../../random.ts';
import { accuracyOf, DIM, largestGap, plantedDocuments, SLOTS } from '../batch.fixture.ts';
import type { Trace } from '../trace.ts';
import { type FactorGraph, factorGraphScores } from './factor-graph.ts';
import { sampleRank } from './sample-rank.ts';
import { State } from './state.ts';
import { PAPER_TEMPLATES, planFeatures, TEMPLATES, templateFeatures } from './templates.ts';

const SETTINGS = { templates: TEMPLATES, window: 3, threshold: 0.3 };

function randomModel(seed: number): FactorGraph {
  const random = seededRandom(seed);
  const features = templateFeatures(TEMPLATES);
  const weights = () => ({
    rows: 1,
    columns: features.length,
    values: Float32Array.from(features, () => 3 * random() - 1),
  });
  return { settings: SETTINGS, features, matrices: { long: weights(), short: weights() } };
}

/** The log of equation 2's product, for a batch of one document, written from the templates' definitions. */
function fullScore({ features, matrices }: FactorGraph, batch, state: Int32Array) {
  const short = batch.mentions <= 3;
  const weight = (name: string) => matrices[short ? 'short' : 'long'].values[features.indexOf(name)];
  const linkable = [...state.keys()].filter((m) => batch.counts[m] > 0);
  const scale = 1 / Math.sqrt(Math.min(batch.mentions - 1, 2 * SETTINGS.window));
  let score = 0;
  for (const m of linkable) {
    const scalar = (name: string) =>
      batch.features[(m * SLOTS + state[m]) * FEATURES.length + featureIndex(name)];
    for (const name of ['relativeTermFrequency', 'editSimilarity', 'documentSimilarity'])
      score += weight(name) * scalar(name);
    score += weight('otherFeatures/prior') * scalar('prior');
    for (let t = 1; t <= 10; t++)
      if (scalar('editSimilarity') >= t / 10) score += weight(`editSimilarity/>=${t / 10}`);
    for (const other of linkable.filter((o) => o > m && o - m <= SETTINGS.window)) {
      const [a, b] = [m, other].map((i) => batch.entities[i * SLOTS + state[i]]);
      const at = batch.pageRank.columns.indexOf(b, batch.pageRank.starts[a]);
      const pageRank = at >= 0 && at < batch.pageRank.starts[a + 1] ? batch.pageRank.values[at] : 0;
      const cosine = batch.entityVectors
        .subarray(a * DIM, (a + 1) * DIM)
        .reduce((sum, v, i) => sum + v * batch.entityVectors[b * DIM + i], 0);
      const sameName = batch.groups[m] === batch.groups[other];
      let pair = short ? 0 : weight('topicPageRank') * (a === b ? 1 : pageRank);
      if (a === b) pair += weight(sameName ? 'sameName' : 'sameEntity');
      if (!sameName && a !== b) pair += (weight('linkStrength') * Math.log1p(1000 * pageRank)) / 5;
      if (!sameName && a !== b) pair += (weight('vectorRelatedness') * Math.max(0, cosine - 0.3)) / 0.7;
      score += scale * pair;
    }
  }
  return score;
}

function changes(batch) {
  return [...batch.counts].flatMap((count, m) => [...Array(count).keys()].map((slot) => [m, slot]));
}

async function traced(model: FactorGraph, batch, switches = {}) {
  const trace: Trace = {};
  await factorGraphScores(model, batch, { trace, switches });
  return trace.factorGraph;
}

beforeAll(() => selectBackend('wasm'));

describe('the factor graph', () => {
  it.each([3, 4, 30])('finds a state of %i mentions that no single change improves', async (length) => {
    const [model, { batch }] = [randomModel(length), plantedDocuments([length], length)];
    const { state, scores } = await traced(model, batch);
    const best = fullScore(model, batch, state);
    for (const [m, slot] of changes(batch)) {
      const gain = fullScore(model, batch, state.with(m, slot)) - best;
      expect(scores[m * SLOTS + slot] - scores[m * SLOTS + state[m]]).toBeCloseTo(gain, 4);
      expect(gain).toBeLessThan(1e-3);
    }
  });

  it('scores changes to a state one factor at a time as a full recomputation does', () => {
    const [model, { batch }] = [randomModel(1), plantedDocuments([20])];
    const weights = model.matrices.long.values;
    const state = new State(SETTINGS, planFeatures(model.features), batch, 0, seededRandom(1));
    const before = fullScore(model, batch, state.assigned);
    for (const [m, slot] of changes(batch)) {
      const scores = state.neighbourScores(m, weights, new Float32Array(SLOTS * weights.length));
      const gain = fullScore(model, batch, state.assigned.with(m, slot)) - before;
      expect(scores[slot] - scores[state.assigned[m]]).toBeCloseTo(gain, 4);
    }
    state.climb(weights);
    const neighbours = changes(batch).map(([m, slot]) =>
      fullScore(model, batch, state.assigned.with(m, slot)),
    );
    expect(Math.max(...neighbours)).toBeCloseTo(fullScore(model, batch, state.assigned), 3);
  });

  it('traces moves that replay the search, and contributions that add up to the scores', async () => {
    const [model, { batch }] = [randomModel(5), plantedDocuments([120])];
    const { start, state, moves, scores, templates } = await traced(model, batch);
    expect(moves.length).toBeGreaterThan(3);
    const replayed = start.slice();
    for (const { mention, from, to, gain } of moves) {
      expect(replayed[mention]).toBe(from);
      const before = fullScore(model, batch, replayed);
      replayed[mention] = to;
      expect(fullScore(model, batch, replayed) - before).toBeCloseTo(gain, 4);
    }
    expect(replayed).toEqual(state);
    const sums = scores.map((_, node) =>
      templates.reduce((sum, { contributions }) => sum + contributions[node], 0),
    );
    expect(largestGap(sums, scores)).toBeLessThan(1e-4);
    expect(await factorGraphScores(model, batch)).toEqual(scores);
  });

  it('leaves out a template that is switched off', async () => {
    const [model, { batch }] = [randomModel(6), plantedDocuments([12])];
    const off = await traced(model, batch, { templatesOff: ['linkStrength', 'documentSimilarity'] });
    for (const name of ['linkStrength', 'documentSimilarity'])
      model.matrices.long.values[model.features.indexOf(name)] = 0;
    expect(largestGap(off.scores, await factorGraphScores(model, batch))).toBeLessThan(1e-5);
  });

  it('learns a planted rule by SampleRank', async () => {
    const data = [plantedDocuments(Array(80).fill(12))];
    const test = plantedDocuments(Array(25).fill(12), 1000);
    const learn = (templates: string[]) =>
      sampleRank({ ...SETTINGS, templates }, data, { epochs: 5, random: seededRandom(1) });
    const model = learn(PAPER_TEMPLATES);
    const weight = (name: string) => model.matrices.long.values[model.features.indexOf(name)];
    expect(weight('topicPageRank')).toBeGreaterThan(3);
    expect(Math.abs(weight('documentSimilarity'))).toBeLessThan(weight('relativeTermFrequency') / 5);
    expect(accuracyOf(test, await factorGraphScores(learn(TEMPLATES), test.batch))).toBeGreaterThan(0.93);
    expect(
      accuracyOf(test, await factorGraphScores(learn(['relativeTermFrequency']), test.batch)),
    ).toBeLessThan(0.78);
  });
});
