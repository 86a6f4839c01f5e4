import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { inBatches } from '../../src/batches.ts';
import { backendLabel, type Link, rowsOf, timeCase } from '../../src/benchmark/cases.ts';
import type { Table } from '../../src/benchmark/table.ts';
import { MODEL_NAMES } from '../../src/linker/types.ts';
import type { Bench } from './bench.ts';
import { runNode, startNode } from './processes.ts';

export async function library(bench: Bench): Promise<Table> {
  const table: Table = [];
  for (const one of bench.cases) {
    const { result, peakMegabytes } = await bench.task(
      'library',
      one,
      bench.fileOf(bench.texts(one.mentions)),
    );
    table.push(...rowsOf(one, { ...result, peakMegabytes }));
  }
  return table;
}

export function mentionsIn(jsonLines: string): number {
  const lines = jsonLines.trimEnd().split('\n');
  return lines.reduce((sum, line) => sum + JSON.parse(line).mentions.length, 0);
}

/** A process is always cold. */
export async function commandLine(bench: Bench): Promise<Table> {
  const table: Table = [];
  for (const { mentions, backend, software, model: first, warm: everyModel } of bench.cases) {
    const file = bench.fileOf(bench.texts(mentions));
    const row: Table[number] = { Backend: backendLabel(backend, software), Mentions: undefined };
    let peak = 0;
    for (const model of everyModel ? MODEL_NAMES : [first]) {
      const flags = ['--detect', '--model', model, '--backend', backend];
      const ended = await runNode([bench.command(), 'link', ...flags, file], bench.gpu?.env);
      Object.assign(row, { Mentions: mentionsIn(ended.output), [model]: ended.milliseconds });
      peak = Math.max(peak, ended.peakMegabytes);
    }
    table.push({ ...row, 'Peak MB': peak });
  }
  return table;
}

async function clientOf(log: Readable, texts: string[]): Promise<Link> {
  const [line] = await once(createInterface(log), 'line');
  const [origin] = line.match(/http:\S+/) ?? [];
  if (!origin) throw new Error(`The server did not start: ${line}`);
  return async (model) => {
    let found = 0;
    for await (const batch of inBatches(texts.map((text) => ({ text })))) {
      const response = await fetch(`${origin}link?model=${model}`, {
        method: 'POST',
        body: JSON.stringify(batch),
      });
      if (!response.ok) throw new Error(`The server answered: ${await response.text()}`);
      for (const { mentions } of await response.json()) found += mentions.length;
    }
    return { found };
  };
}

export async function server(bench: Bench): Promise<Table> {
  const table: Table = [];
  for (const one of bench.cases) {
    const texts = bench.texts(one.mentions);
    const { child, ended } = startNode(
      [bench.command(), 'serve', '--port', '0', '--backend', one.backend],
      bench.gpu?.env,
    );
    const timing = timeCase(one, () => clientOf(child.stderr as Readable, texts)).finally(() => child.kill());
    const [result, { peakMegabytes }] = await Promise.all([timing, ended]);
    table.push(...rowsOf(one, { ...result, peakMegabytes }));
  }
  return table;
}
