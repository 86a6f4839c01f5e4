// What is timed inside a process of its own, so that it starts cold and its memory is its own.
import { readFileSync } from 'node:fs';
import { type Case, type Link, noStages, type Result, timeCase } from '../../src/benchmark/cases.ts';
import type { Table } from '../../src/benchmark/table.ts';
import { medians } from '../../src/benchmark/timing.ts';
import type { Engine } from '../../src/linker/linker.ts';
import type { BackendChoice, Stage } from '../../src/linker/types.ts';

function textsIn(file: string): string[] {
  const lines = readFileSync(file, 'utf8').trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line).text);
}

async function openEngine(backend: BackendChoice): Promise<Engine> {
  return (await import('../../cli/open-linker.ts')).openLinker({ backend });
}

/** The library, with its engine made to tell the time of each stage. */
async function openLibrary(backend: BackendChoice, texts: string[]): Promise<Link> {
  const [engine, { referentOf }] = await Promise.all([openEngine(backend), import('../../src/referent.ts')]);
  const link = engine.link.bind(engine);
  return async (model) => {
    const linked = { found: 0, stages: noStages() };
    const onStage = (stage: Stage, milliseconds: number): void => {
      linked.stages[stage] += milliseconds;
    };
    engine.link = (requests, options) => link(requests, { ...options, onStage });
    for await (const { mentions } of referentOf(engine).linkAll(texts, { model }))
      linked.found += mentions.length;
    return linked;
  };
}

const TASKS = {
  async adapter(): Promise<{ name: string; software: boolean }> {
    const { selectBackend } = await import('../../src/compute/backend.ts');
    const { adapter = '', software = false } = await selectBackend('webgpu');
    return { name: adapter, software };
  },

  library(one: Case, file: string): Promise<Result> {
    const texts = textsIn(file);
    return timeCase(one, () => openLibrary(one.backend, texts));
  },

  async forward(file: string): Promise<Table> {
    const { compareForwardPasses } = await import('../../src/benchmark/forward.ts');
    return compareForwardPasses(await openEngine('webgpu'), textsIn(file));
  },

  /** The files have one document each, the second with ten times the mentions of the first. */
  async growth(files: string[]): Promise<Table> {
    const links = await Promise.all(files.map((file) => openLibrary('wasm', textsIn(file))));
    const table: Table = [];
    for (const link of links) await link('combined');
    for (const model of ['ncel', 'factor-graph'] as const) {
      const [short, long] = await medians(links.map((link) => () => link(model)));
      table.push({
        Model: model,
        [`${short.found.toLocaleString('en')} mentions, ms`]: short.milliseconds,
        [`${long.found.toLocaleString('en')} mentions, ms`]: long.milliseconds,
        'Times as long': long.milliseconds / short.milliseconds,
        'Model stage alone': (long.stages?.model ?? 0) / (short.stages?.model ?? 0),
      });
    }
    return table;
  },
};

export type Tasks = typeof TASKS;

const [name, parameters] = process.argv.slice(2);
const task = TASKS[name as keyof Tasks] as (...parameters: unknown[]) => Promise<unknown>;
console.log(JSON.stringify(await task(...JSON.parse(parameters))));
