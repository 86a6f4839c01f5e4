import { isDeepStrictEqual } from 'node:util';
import { CALIBRATION_FEATURES, calibrationRows, OUTCOMES } from '../../src/models/calibration.ts';
import { STACKING_FEATURES, stackingRows } from '../../src/models/combined.ts';
import type { FactorGraph } from '../../src/models/factor-graph/factor-graph.ts';
import { sampleRank } from '../../src/models/factor-graph/sample-rank.ts';
import { templateFeatures } from '../../src/models/factor-graph/templates.ts';
import { descend, type Schedule } from '../../src/models/learning/descent.ts';
import { dropout } from '../../src/models/learning/dropout.ts';
import type { Labelled } from '../../src/models/learning/labelled.ts';
import {
  type CalibrationExample,
  type Example,
  learnCalibration,
  learnRanker,
  untrainedRanker,
} from '../../src/models/learning/rankers.ts';
import { ncelExamples, ncelObjective, untrainedNcel } from '../../src/models/ncel/learn.ts';
import type { Ncel } from '../../src/models/ncel/ncel.ts';
import { NCEL_SETTINGS, type NcelSettings } from '../../src/models/ncel/settings.ts';
import type { Random } from '../../src/random.ts';
import { decodeWeights, type Weights } from '../../src/weights/weights.ts';

export const RECIPES = {
  pruner: { hidden: 16, epochs: 2, rate: 0.01, decay: 0.01 },
  ncel: { epochs: 2, rate: 0.005, decay: 0.15, dropout: 0.25 },
  factorGraph: { epochs: 5 },
  combined: { hidden: 3, epochs: 8, rate: 0.03, decay: 0 },
  calibration: { hidden: 8, epochs: 4, rate: 0.01, decay: 0.1 },
};

/** Weights that go on from earlier ones move this much slower, so that a few documents cannot undo them. */
const TUNING_RATE = 0.1;

/** However little there is to learn from, new weights get this many steps. */
const LEAST_STEPS = 150;

export interface Fitting {
  random: Random;
  /** The file of earlier weights to go on from. It is passed over if they are of another shape. */
  start?: Uint8Array;
  onPassedOver?: () => void;
  onProgress?: (share: number) => void;
}

type Recipe = Pick<Schedule, 'epochs' | 'rate' | 'decay'>;

function earlier<S>(fitting: Fitting, settings: S, features: readonly string[]): Weights<S> | undefined {
  if (!fitting.start) return undefined;
  const weights = decodeWeights<S>(fitting.start);
  if (isDeepStrictEqual([weights.settings, weights.features], [settings, features])) return weights;
  fitting.onPassedOver?.();
  return undefined;
}

function begin<S>(untrained: Weights<S>, recipe: Recipe, fitting: Fitting): [Weights<S>, Schedule] {
  const weights = earlier(fitting, untrained.settings, untrained.features);
  if (weights) return [weights, { ...recipe, ...fitting, rate: TUNING_RATE * recipe.rate }];
  return [untrained, { ...recipe, ...fitting, leastSteps: LEAST_STEPS }];
}

export async function fitRanker(
  name: 'pruner' | 'combined',
  features: readonly string[],
  examples: readonly Example[],
  fitting: Fitting,
): Promise<Weights<null>> {
  const recipe = RECIPES[name];
  const [ranker, schedule] = begin(
    untrainedRanker(features, recipe.hidden, 1, fitting.random),
    recipe,
    fitting,
  );
  await learnRanker(ranker, examples, schedule);
  return ranker;
}

export async function fitNcel(
  settings: NcelSettings,
  data: readonly Labelled[],
  fitting: Fitting,
  epochs = RECIPES.ncel.epochs,
): Promise<Ncel> {
  const untrained = untrainedNcel(settings, data[0].batch.dim, fitting.random);
  // A layer's output moves with its number of inputs, and the paper's single state has 2,000.
  const rate = RECIPES.ncel.rate * Math.min(1, Math.sqrt(NCEL_SETTINGS.shipped.hidden / settings.hidden));
  const [model, schedule] = begin(untrained, { ...RECIPES.ncel, epochs, rate }, fitting);
  const examples = data.flatMap((labelled) => ncelExamples(model, labelled));
  const noise = dropout(RECIPES.ncel.dropout, fitting.random);
  await descend(model.matrices, ncelObjective(model, examples, noise), schedule);
  return model;
}

export function fitFactorGraph(
  templates: string[],
  data: readonly Labelled[],
  fitting: Fitting,
): FactorGraph {
  // With NCEL's reach, the two models share the work of finding related candidates.
  const { window, threshold } = NCEL_SETTINGS.shipped;
  const settings = { templates, window, threshold };
  const start = earlier(fitting, settings, templateFeatures(templates));
  return sampleRank(settings, data, { ...RECIPES.factorGraph, ...fitting, start });
}

/** `ncel` and `factorGraph` hold each batch's scores. */
export function fitCombined(
  data: readonly Labelled[],
  ncel: readonly Float32Array[],
  factorGraph: readonly Float32Array[],
  fitting: Fitting,
): Promise<Weights<null>> {
  const width = STACKING_FEATURES.length;
  const examples = data.flatMap(({ batch, labels, weights }, b) => {
    const rows = stackingRows(batch, ncel[b], factorGraph[b]);
    let at = 0;
    return Array.from(batch.counts, (count, m) => {
      at += count * width;
      return { rows: rows.subarray(at - count * width, at), label: labels[m], weight: weights[m] };
    });
  });
  return fitRanker('combined', STACKING_FEATURES, examples.filter(isChoice(width)), fitting);
}

/** Whether an example has a right row, and a wrong one to tell it from. */
export function isChoice(width: number): (example: Example) => boolean {
  return ({ rows, label, weight }) => weight > 0 && label >= 0 && rows.length > width;
}

/** `scores` holds one model's scores for each batch. */
export async function fitCalibration(
  data: readonly Labelled[],
  scores: readonly Float32Array[],
  fitting: Fitting,
): Promise<Weights<null>> {
  const width = CALIBRATION_FEATURES.length;
  const examples = data.flatMap(({ batch, labels, weights }, b) => {
    const rows = calibrationRows(batch, scores[b]);
    return Array.from(
      batch.counts,
      (count, m): CalibrationExample => ({
        rows: rows.subarray(m * width, (m + 1) * width),
        scores: scores[b].subarray(m * batch.slots, m * batch.slots + count),
        label: labels[m],
        weight: weights[m],
      }),
    );
  });
  const recipe = RECIPES.calibration;
  const untrained = untrainedRanker(CALIBRATION_FEATURES, recipe.hidden, OUTCOMES.length + 1, fitting.random);
  const [head, schedule] = begin(untrained, recipe, fitting);
  await learnCalibration(
    head,
    examples.filter(({ weight }) => weight > 0),
    schedule,
  );
  return head;
}
