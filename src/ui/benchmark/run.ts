import { create } from 'zustand';
import { inBatches } from '../../batches.ts';
import {
  type Case,
  casesOf,
  forwardMentions,
  type Link,
  noStages,
  type Plan,
  rowsOf,
  timeCase,
} from '../../benchmark/cases.ts';
import type { Table } from '../../benchmark/table.ts';
import { generatedTexts } from '../../benchmark/texts.ts';
import { messageOf } from '../../input-error.ts';
import type { BackendChoice } from '../../linker/types.ts';
import { numeral } from '../../text/wording.ts';
import { Connection, WorkerEnded } from '../engine/connection.ts';
import { useEngineStatus } from '../engine/status.ts';

export interface Choices extends Pick<Plan, 'sizes' | 'backends' | 'model'> {
  /** Also compares the fused kernels with plain ops. */
  forward: boolean;
}

export interface Benchmark {
  progress?: { doing: string; done: number; steps: number };
  adapter?: { name: string; software: boolean };
  /** Why WebGPU was left out, or the run ended early. */
  problem?: string;
  stages: Table;
  forward: Table;
}

const NOT_RUN: Benchmark = { stages: [], forward: [] };

/** Outside the view, so that a run goes on while another view is open. */
export const useBenchmark = create<Benchmark>(() => NOT_RUN);

const { getState, setState } = useBenchmark;
let running: AbortController | undefined;

/** Each case has a worker of its own, so that it starts cold and the page's engine is left as it is. */
async function inWorker<T>(
  backend: BackendChoice,
  signal: AbortSignal,
  use: (worker: Connection) => Promise<T>,
): Promise<T> {
  signal.throwIfAborted();
  const off = useEngineStatus.getState().packs.flatMap(({ own, namespace }) => (own ? namespace : []));
  const end = (): void => worker.end();
  const worker = new Connection({ backend, off }, () => {}, end);
  signal.addEventListener('abort', end);
  return use(worker).finally(end);
}

async function linkerOf(worker: Connection, requests: { text: string }[]): Promise<Link> {
  await worker.call((session) => session.started());
  return async (model) => {
    const linked = { found: 0, stages: noStages() };
    for await (const batch of inBatches(requests)) {
      const { documents, stages } = await worker.call((session) =>
        session.link(0, batch, { models: [model] }),
      );
      for (const { mentions } of documents) {
        const failed = mentions.find((mention) => mention.failed)?.failed;
        if (failed) throw new Error(failed);
        linked.found += mentions.length;
      }
      for (const [stage, milliseconds] of stages) linked.stages[stage] += milliseconds;
    }
    return linked;
  };
}

async function runCase(one: Case, signal: AbortSignal): Promise<void> {
  const requests = generatedTexts(one.mentions).map((text) => ({ text }));
  const result = await inWorker(one.backend, signal, (worker) =>
    timeCase(one, () => linkerOf(worker, requests)),
  );
  setState(({ stages }) => ({ stages: [...stages, ...rowsOf(one, result)] }));
}

async function findAdapter(signal: AbortSignal): Promise<void> {
  try {
    const { adapter = '', software = false } = await inWorker('webgpu', signal, (worker) =>
      worker.call((session) => session.adapter()),
    );
    setState({ adapter: { name: adapter, software } });
  } catch (error) {
    if (!(error instanceof Error && error.name === 'BackendError')) throw error;
    setState({ problem: 'This browser offers no working WebGPU adapter, so only the CPU was timed.' });
  }
}

async function runAll(choices: Choices, signal: AbortSignal): Promise<void> {
  if (choices.forward || choices.backends.includes('webgpu')) await findAdapter(signal);
  const { adapter } = getState();
  const software = adapter?.software ?? false;
  const backends = choices.backends.filter((backend) => adapter || backend !== 'webgpu');
  const steps = casesOf({ ...choices, backends, software }).map((one) => ({
    doing: `Linking ${numeral(one.mentions)} on ${one.backend}`,
    run: () => runCase(one, signal),
  }));
  if (choices.forward && adapter) {
    const texts = generatedTexts(forwardMentions(software));
    const compare = (worker: Connection): Promise<Table> =>
      worker.call((session) => session.compareForwardPasses(texts));
    steps.push({
      doing: 'Comparing the fused kernels with plain ops',
      run: async () => setState({ forward: await inWorker('webgpu', signal, compare) }),
    });
  }
  for (const [done, { doing, run }] of steps.entries()) {
    setState({ progress: { doing, done, steps: steps.length } });
    await run();
  }
}

export async function startBenchmark(choices: Choices): Promise<void> {
  running = new AbortController();
  const { signal } = running;
  setState({ ...NOT_RUN, progress: { doing: 'Starting', done: 0, steps: 1 } }, true);
  try {
    await runAll(choices, signal);
  } catch (error) {
    const reason =
      error instanceof WorkerEnded ? 'The linker stopped. Try fewer mentions.' : messageOf(error);
    if (!signal.aborted) setState({ problem: `The benchmark could not finish. ${reason}` });
  }
  setState({ progress: undefined });
}

export function stopBenchmark(): void {
  running?.abort();
}
