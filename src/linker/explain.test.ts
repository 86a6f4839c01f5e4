import { expect, test } from 'vitest';
import { openLinker } from '../../cli/open-linker.ts';
import { EXAMPLES } from '../ui/examples/examples.ts';
import { explain } from './explain.ts';
import { MODEL_NAMES } from './types.ts';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const text = EXAMPLES.slice(0, 4)
  .map((example) => example.text)
  .join('\n');

const engine = await openLinker({ backend: 'wasm' });
const request = { text, mentions: await engine.detect(text) };
const explanation = await explain(engine, request);

test('the explained predictions are those of an untraced run', async () => {
  const [{ mentions }] = await engine.link([request], { models: MODEL_NAMES });
  expect(mentions.length).toBeGreaterThan(20);
  expect(explanation.mentions.map(({ predictions }) => predictions)).toEqual(
    mentions.map(({ predictions }) => predictions),
  );
  for (const { candidates, predictions } of explanation.mentions) {
    for (const model of MODEL_NAMES) {
      const drawn = new Map(candidates.map(({ id, probabilities }) => [id, probabilities[model]]));
      expect(drawn).toEqual(
        new Map(predictions[model].candidates.map(({ id, probability }) => [id, probability])),
      );
    }
  }
});

test('attention is a distribution over words of the text, and the last stage ranks as NCEL does', () => {
  for (const { candidates, context, predictions } of explanation.mentions) {
    for (const { start, end } of context) expect(text.slice(start, end)).toMatch(/^\S+$/);
    for (const { attention } of candidates) {
      expect(attention).toHaveLength(context.length);
      if (sum(attention) > 0.5) expect(sum(attention)).toBeCloseTo(1, 3);
    }
    const best = candidates.toSorted((a, b) => b.stages.at(-1) - a.stages.at(-1))[0];
    expect(best?.id).toBe(predictions.ncel.candidates[0]?.id);
  }
  expect(sum(explanation.mentions[0].candidates[0].attention)).toBeCloseTo(1, 3);
});

test('the templates add up to the score, and the pair templates to the drawn factors', () => {
  const { mentions, edges, templates, moves } = explanation;
  const state = mentions.map(({ firstSlot }) => firstSlot);
  for (const { mention, from, to } of moves) {
    expect(state[mention]).toBe(from);
    state[mention] = to;
  }
  const bothWays = edges.flatMap((edge) => [edge, { ...edge, from: edge.to, to: edge.from }]);
  const held = bothWays.filter(({ to }) => to.slot === state[to.mention]);
  expect(held.length).toBeGreaterThan(0);
  for (const [m, { candidates }] of mentions.entries()) {
    for (const [slot, { contributions, score }] of candidates.entries()) {
      const factors = held.filter(({ from }) => from.mention === m && from.slot === slot);
      expect(sum(contributions)).toBeCloseTo(score, 3);
      expect(sum(contributions.filter((_, t) => templates[t].pair))).toBeCloseTo(
        sum(factors.map(({ factor }) => factor)),
        3,
      );
      // The replayed search ends where no single change helps.
      expect(score).toBeLessThan(candidates[state[m]].score + 0.01);
    }
  }
});

test('each switch reaches the run', async () => {
  const switches = { slots: 2, window: 1, attention: false, templatesOff: ['editSimilarity'] };
  const { mentions, edges, templates } = await explain(engine, request, switches);
  expect(Math.max(...mentions.map(({ candidates }) => candidates.length))).toBe(2);
  expect(new Set(edges.map(({ from, to }) => to.mention - from.mention))).toEqual(new Set([1]));
  expect(new Set(mentions[0].candidates[0].attention).size).toBe(1);
  expect(templates).toHaveLength(explanation.templates.length - 1);
  const apart = await explain(engine, request, { graph: false });
  expect(explanation.edges.some(({ relatedness }) => relatedness > 0)).toBe(true);
  expect(apart.edges.some(({ relatedness }) => relatedness > 0)).toBe(false);
});

test('from a random start, every move raises the score', async () => {
  const { mentions, moves } = await explain(engine, request, { randomStart: true });
  expect(mentions.every(({ firstSlot, candidates }) => firstSlot < Math.max(1, candidates.length))).toBe(
    true,
  );
  expect(moves.length).toBeGreaterThan(explanation.moves.length + 10);
  expect(moves.every(({ gain }) => gain > 0)).toBe(true);
});

test('a fixed mention is certain, and mentions keep their place in the request', async () => {
  const [first, second] = request.mentions;
  const fixed = { namespace: 'wikipedia', id: 'Paris' };
  const { mentions } = await explain(engine, { text, mentions: [{ ...second, fixed }, first] });
  expect(mentions.map(({ index }) => index)).toEqual([1, 0]);
  expect(mentions[1].candidates).toMatchObject([{ title: 'Paris', probabilities: { ncel: 1, prior: 1 } }]);
});

test.each(EXAMPLES)('context overrules the prior in the example $id', async ({ text }) => {
  const [{ mentions }] = await engine.link([{ text }], { models: ['combined', 'prior'] });
  const answers = (model) => mentions.map(({ predictions }) => predictions[model].answer?.id);
  expect(answers('combined')).not.toEqual(answers('prior'));
});
