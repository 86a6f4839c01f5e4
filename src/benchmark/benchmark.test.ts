import { describe, expect, it } from 'vitest';
import { openLinker } from '../../cli/open-linker.ts';
import { seededRandom } from '../random.ts';
import { casesOf, noStages, rowsOf, SIZES, timeCase } from './cases.ts';
import { compareForwardPasses } from './forward.ts';
import { markdown } from './table.ts';
import { generatedTexts, story } from './texts.ts';

describe('the benchmark', () => {
  it('writes as many names as are asked for, and the same ones each time', () => {
    for (let mentions = 1; mentions < 40; mentions++) {
      const text = story(mentions, seededRandom(mentions), (name) => `<${name}>`);
      expect(text.match(/<[A-Z][\w ]+>/g)).toHaveLength(mentions);
    }
    expect(generatedTexts(100)).toHaveLength(4);
    expect(generatedTexts(100)).toEqual(generatedTexts(100));
  });

  it('spares a software adapter the largest case, unless it is asked for in full', () => {
    const plan = { sizes: SIZES, backends: ['webgpu'], model: 'ncel', software: true };
    const largest = (changes) => casesOf({ ...plan, ...changes }).at(-1);
    expect(largest({})).toMatchObject({ mentions: 1000, warm: true });
    expect(largest({ software: false })).toMatchObject({ mentions: 100_000, warm: false });
    expect(largest({ full: true })).toMatchObject({ mentions: 100_000, warm: true });
  });

  it('puts each model’s stage under its name', async () => {
    const one = { mentions: 30, backend: 'webgpu', software: true, model: 'ncel', warm: true };
    const link = async (model) => ({ found: 29, stages: { ...noStages(), model: model.length } });
    const [cold, warm] = rowsOf(one, await timeCase(one, async () => link));
    expect(cold).toMatchObject({ Backend: 'webgpu (software)', Mentions: 29, ncel: 4, prior: undefined });
    expect(warm).toMatchObject({ Run: 'warm', Start: undefined, ncel: 4, prior: 5 });
  });

  it('prints a table without its empty columns', () => {
    const table = [
      { Run: 'cold', ms: 1234.56, Peak: undefined },
      { Run: 'warm', ms: 0.123, Gap: 2 },
    ];
    expect(markdown(table)).toBe(
      '| Run | ms | Gap |\n|---|--:|--:|\n| cold | 1,235 | – |\n| warm | 0.12 | 2 |',
    );
  });

  it('finds the shipped models’ fused passes equal to their ops, in fewer dispatches', async () => {
    const table = await compareForwardPasses(await openLinker({ backend: 'webgpu' }), generatedTexts(5));
    expect(table.map(({ Model, Pass }) => `${Model} ${Pass}`)).toEqual([
      'ncel ops',
      'ncel fused',
      'factor-graph ops',
      'factor-graph fused',
    ]);
    for (const [ops, fused] of [table.slice(0, 2), table.slice(2)]) {
      expect(Number(fused['Largest gap'])).toBeLessThan(1e-3);
      expect(fused).toMatchObject({ 'Read-backs': 1, Compiles: 0 });
      expect(3 * fused.Dispatches).toBeLessThan(ops.Dispatches);
    }
  });
});
