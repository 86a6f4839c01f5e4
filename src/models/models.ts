import type { Batch } from '../candidates/batch.ts';
import { InputError } from '../input-error.ts';
import { MODEL_NAMES, type ModelName } from '../linker/types.ts';
import { loadRanker, type Ranker, scoreRows } from '../weights/ranker.ts';
import { decodeWeights } from '../weights/weights.ts';
import { CALIBRATION_FEATURES, calibrate } from './calibration.ts';
import { type Collective, collectiveScores } from './collective.ts';
import { atLevelOf, STACKING_FEATURES, stackingRows } from './combined.ts';
import type { FactorGraph } from './factor-graph/factor-graph.ts';
import type { Ncel } from './ncel/ncel.ts';
import { priorScores } from './prior.ts';
import type { PredictOptions } from './trace.ts';

export type ByModel = Partial<Record<ModelName, Float32Array>>;

/** Pure functions of a batch: a document's result never depends on the others in it. */
export interface Models {
  /** Gives calibrated [mentions, slots + 1] probabilities, NIL last. */
  predict(batch: Batch, names: readonly ModelName[], options?: PredictOptions): Promise<ByModel>;
  /** Gives [mentions, slots] scores, before NIL and calibration. */
  score(batch: Batch, names: readonly ModelName[], options?: PredictOptions): Promise<ByModel>;
}

export function calibrationName(model: ModelName): string {
  return `${model}-calibration`;
}

/** `weights` gives a pack's weights file by name. The prior needs none. */
export function loadModels(weights: (name: string) => Uint8Array | undefined): Models {
  function load<T>(name: string, read: (bytes: Uint8Array) => T): T | undefined {
    const bytes = weights(name);
    return bytes && read(bytes);
  }
  const ncel = load<Ncel>('ncel', decodeWeights);
  const factorGraph = load<FactorGraph>('factor-graph', decodeWeights);
  const stacker = load('combined', (bytes) => loadRanker(bytes, STACKING_FEATURES));
  const heads = new Map<ModelName, Ranker | undefined>(
    MODEL_NAMES.map((name) => [
      name,
      load(calibrationName(name), (bytes) => loadRanker(bytes, CALIBRATION_FEATURES)),
    ]),
  );

  async function score(
    batch: Batch,
    names: readonly ModelName[],
    options?: PredictOptions,
  ): Promise<ByModel> {
    const needs = (name: ModelName): boolean => names.includes(name) || names.includes('combined');
    const collective: Collective = {};
    if (needs('ncel')) collective.ncel = trained(ncel, 'ncel');
    if (needs('factor-graph')) collective['factor-graph'] = trained(factorGraph, 'factor-graph');
    const scores: ByModel = { ...(await collectiveScores(collective, batch, options)) };
    if (names.includes('prior')) scores.prior = priorScores(batch);
    if (names.includes('combined')) {
      const ranker = trained(stacker, 'combined');
      const rows = stackingRows(batch, scores.ncel as Float32Array, scores['factor-graph'] as Float32Array);
      scores.combined = atLevelOf(
        scores.ncel as Float32Array,
        batch,
        scoreRows(ranker, rows, rows.length / ranker.width),
      );
    }
    return scores;
  }

  async function predict(
    batch: Batch,
    names: readonly ModelName[],
    options?: PredictOptions,
  ): Promise<ByModel> {
    const scores = await score(batch, names, options);
    return Object.fromEntries(
      names.map((name) => [name, calibrate(heads.get(name), batch, scores[name] as Float32Array)]),
    );
  }

  return { predict, score };
}

function trained<T>(model: T | undefined, name: ModelName): T {
  if (model) return model;
  throw new InputError(
    `This pack has no weights for the ${name} model. Run "referent train" on it, or use the prior model.`,
  );
}
