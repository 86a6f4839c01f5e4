import { type BackendChoice, MODEL_NAMES, type ModelName, STAGES, type Stage } from '../linker/types.ts';
import type { Table } from './table.ts';
import { medians, type Timed, timed } from './timing.ts';

export const SIZES = [1, 30, 1000, 100_000];

/** A case with more mentions than this takes many seconds, and is warm for nearly all of them. */
const MOST_QUICK = 1000;

export interface Case {
  mentions: number;
  backend: BackendChoice;
  /** The WebGPU adapter is a program on the CPU. */
  software: boolean;
  /** It links first, on a new engine. */
  model: ModelName;
  /** Every model then links the same texts again. */
  warm: boolean;
}

export interface Plan extends Pick<Case, 'model' | 'software'> {
  sizes: readonly number[];
  backends: readonly BackendChoice[];
  /** Long cases are also run warm, and on a software adapter. */
  full?: boolean;
}

export function casesOf({ sizes, backends, model, software, full }: Plan): Case[] {
  return backends.flatMap((backend) =>
    sizes.flatMap((mentions) => {
      const affordable = full || mentions <= MOST_QUICK;
      if (!affordable && backend === 'webgpu' && software) return [];
      return { mentions, backend, software, model, warm: affordable };
    }),
  );
}

/** The mentions in the batch that `compareForwardPasses` is given. The engine's batches are about this large. */
export function forwardMentions(software: boolean): number {
  return software ? 300 : 1000;
}

interface Linked {
  found: number;
  /** Milliseconds. An interface that does not tell them leaves them out. */
  stages?: Record<Stage, number>;
}

/** One interface to a started engine. It finds the mentions of the case's texts and links them. */
export type Link = (model: ModelName) => Promise<Linked>;

type ByModel = Partial<Record<ModelName, Timed<Linked>>>;

export interface Result {
  /** Milliseconds until the engine had started. */
  start: number;
  cold: Timed<Linked>;
  warm?: ByModel;
  peakMegabytes?: number;
}

export async function timeCase({ model, warm }: Case, open: () => Promise<Link>): Promise<Result> {
  const { link, milliseconds: start } = await timed(async () => ({ link: await open() }));
  const cold = await timed(() => link(model));
  if (!warm) return { start, cold };
  const runs = await medians(MODEL_NAMES.map((name) => () => link(name)));
  return { start, cold, warm: Object.fromEntries(MODEL_NAMES.map((name, i) => [name, runs[i]])) };
}

export function noStages(): Record<Stage, number> {
  return Object.fromEntries(STAGES.map((stage) => [stage, 0])) as Record<Stage, number>;
}

/** A timing on a software adapter must never pass for a GPU's. */
export function backendLabel(backend: BackendChoice, software?: boolean): string {
  return backend === 'webgpu' && software ? 'webgpu (software)' : backend;
}

/**
 * A cold and a warm row. Under each model's name stands its model stage, or the whole call where the stages
 * are not known. The other columns are those of the case's model.
 */
export function rowsOf(
  { backend, model, software }: Case,
  { start, cold, warm, peakMegabytes }: Result,
): Table {
  const row = (run: string, runs: ByModel): Table[number] => {
    const { found, stages, milliseconds } = runs[model] as Timed<Linked>;
    const staged = stages && Object.values(stages).reduce((sum, time) => sum + time);
    return {
      Backend: backendLabel(backend, software),
      Mentions: found,
      Run: run,
      Start: run === 'cold' ? start : undefined,
      Detection: stages?.detection,
      Shards: stages?.shards,
      Candidates: stages?.candidates,
      Features: stages?.features,
      ...Object.fromEntries(
        MODEL_NAMES.map((name) => [name, runs[name]?.stages?.model ?? runs[name]?.milliseconds]),
      ),
      Transfer: staged && milliseconds - staged,
      Total: staged && milliseconds,
      'Peak MB': run === 'cold' ? peakMegabytes : undefined,
    };
  };
  return [row('cold', { [model]: cold }), ...(warm ? [row('warm', warm)] : [])];
}
