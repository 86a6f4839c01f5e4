import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { PEAK_PIPE } from './memory.ts';

export interface Ended {
  output: string;
  milliseconds: number;
  peakMegabytes: number;
}

/** A compiled script of the benchmark, by its path from this folder. */
export function script(path: string): string {
  return fileURLToPath(new URL(path, import.meta.url));
}

/** Starts Node. `ended` rejects if it fails. */
export function startNode(
  parameters: string[],
  env: object = {},
): { child: ChildProcess; ended: Promise<Ended> } {
  const start = performance.now();
  const child = spawn(
    process.execPath,
    ['--import', new URL('peak-memory.js', import.meta.url).href, ...parameters],
    {
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    },
  );
  const streams = [1, 2, PEAK_PIPE].map((pipe) => text(child.stdio[pipe] as Readable));
  const ended = once(child, 'close').then(async ([code]) => {
    const milliseconds = performance.now() - start;
    const [output, errors, peak] = await Promise.all(streams);
    if (code !== 0) throw new Error(`node ${parameters.join(' ')} failed:\n${errors}`);
    return { output, milliseconds, peakMegabytes: Number(peak) };
  });
  return { child, ended };
}

export function runNode(parameters: string[], env?: object): Promise<Ended> {
  return startNode(parameters, env).ended;
}
