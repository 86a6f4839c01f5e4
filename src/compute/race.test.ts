import { afterEach, describe, expect, it, vi } from 'vitest';
import { runJob, selectBackend } from './backend.ts';
import { Race } from './race.ts';

const settled = () => new Promise((resolve) => setTimeout(resolve));

/** A race on a clock of its own, between two backends whose costs are given by size. */
function racing(costs, faults = {}) {
  const state = { time: 0, used: [], opened: 0 };
  const open = async () => {
    state.opened++;
    return faults.open ? Promise.reject(new Error('No adapter.')) : {};
  };
  const race = new Race(
    open,
    (backend) => state.used.push(backend),
    () => state.time,
  );
  const run = (size) => {
    const on = (backend, answer) => async () => {
      if (backend === 'webgpu' && faults.lost) throw new Error('The device was lost.');
      state.time += costs[backend](size);
      return answer;
    };
    const fused = on('webgpu', faults.zeros ? 0 : size);
    return race.run({ kind: 'test', size, plain: on('wasm', size), fused, agree: (a, b) => a === b });
  };
  return { state, run };
}

const LAPTOP = { wasm: (size) => 0.5 + size / 50, webgpu: (size) => 6 + size / 1000 };

describe('auto', () => {
  it.each([8, 100, 300, 1000, 8000])(
    'stays within 10% of the faster backend on jobs of size %i',
    async (size) => {
      const { state, run } = racing(LAPTOP);
      await run(size);
      await settled();
      state.time = 0;
      for (let i = 0; i < 400; i++) await run(size);
      expect(state.time).toBeLessThan(1.1 * 400 * Math.min(LAPTOP.wasm(size), LAPTOP.webgpu(size)));
    },
  );

  it('answers the first job from WASM, and then chooses for each size apart', async () => {
    const { state, run } = racing(LAPTOP);
    for (const size of [8000, 8, 8000, 8, 8000, 8, 8000]) await run(size).then(settled);
    expect([state.used[0], ...state.used.slice(-2)]).toEqual(['wasm', 'wasm', 'webgpu']);
    expect(state.opened).toBe(1);
  });

  it('gets over a slow first timing', async () => {
    let calls = 0;
    const { state, run } = racing({ wasm: () => 20, webgpu: () => (++calls <= 2 ? 40 : 5) });
    for (let i = 0; i < 30; i++) await run(1000).then(settled);
    expect(state.used.slice(-3)).toEqual(['webgpu', 'webgpu', 'webgpu']);
  });

  it.each(['open', 'zeros', 'lost'])('gives right answers from WASM after the fault "%s"', async (fault) => {
    const faults = { [fault]: fault !== 'lost' };
    const { state, run } = racing(LAPTOP, faults);
    await run(8000).then(settled);
    faults[fault] = true;
    expect([await run(8000), await run(8000)]).toEqual([8000, 8000]);
    expect(state.used).toEqual(['wasm', 'wasm', 'wasm']);
  });

  afterEach(() => vi.unstubAllGlobals());

  it.each([{ isFallbackAdapter: true }, { description: 'llvmpipe (LLVM 15)' }])(
    'never opens the software adapter %o',
    async (info) => {
      const requestDevice = vi.fn();
      const requestAdapter = vi.fn(async () => ({ info, limits: {}, requestDevice }));
      vi.stubGlobal('navigator', { gpu: { requestAdapter } });
      await selectBackend('auto');
      await runJob({
        kind: 'test',
        size: 8000,
        plain: async () => 1,
        fused: async () => 1,
        agree: () => true,
      });
      await settled();
      await vi.dynamicImportSettled();
      expect(requestAdapter).toHaveBeenCalledOnce();
      expect(requestDevice).not.toHaveBeenCalled();
    },
  );
});
