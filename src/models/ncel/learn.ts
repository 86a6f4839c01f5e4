import * as tf from '@tensorflow/tfjs-core';
import { FEATURES } from '../../candidates/features.ts';
import type { Random } from '../../random.ts';
import { featureColumns, type Matrix, zeros } from '../../weights/weights.ts';
import { spreadOf } from '../learning/adam.ts';
import { crossEntropy, type Loss, type Objective, randomMatrix } from '../learning/descent.ts';
import type { Labelled } from '../learning/labelled.ts';
import { type Passage, passagesOf } from '../passages.ts';
import { relating } from '../relations.ts';
import { FEATURE_NAMES } from '../scalars.ts';
import { type NcelInputs, ncelInputs, uploadInputs } from './inputs.ts';
import type { Ncel } from './ncel.ts';
import { type Noise, ncelForward, ncelLayers } from './network.ts';
import type { NcelSettings } from './settings.ts';

const MINIBATCH_MENTIONS = 192;

/** The loss of each stage but the last counts this much, since its probabilities weigh the messages. */
const EARLY_STAGE_WEIGHT = 0.15;

/** Sections 2.1 and 3.2: the prior, and the string similarities. */
const PAPER_SCALARS = [
  'prior',
  'editSimilarity',
  'asTitle',
  'sameSpelling',
  'startsTitle',
  'endsTitle',
  'holdsTitle',
];

/** The scalar features that a setting leaves in. */
function ncelFeatures(settings: NcelSettings): string[] {
  if (settings.messages === 'paper') return PAPER_SCALARS;
  const kept = { local: true, global: settings.global, embedding: settings.embeddings };
  return FEATURES.filter((feature) => kept[feature.group]).map((feature) => feature.name);
}

export function untrainedNcel(settings: NcelSettings, dim: number, random: Random): Ncel {
  const features = ncelFeatures(settings);
  const matrices: Record<string, Matrix> = {};
  for (const [name, layer] of Object.entries(ncelLayers(settings, features.length, dim))) {
    const gain = /^(update|decoder|belief|support)/.test(name) ? 0.15 : 0.6;
    matrices[name] = randomMatrix(layer.inputs, layer.outputs, gain, random);
    if (layer.bias) matrices[`${name}Bias`] = zeros(1, layer.outputs);
  }
  if (settings.messages === 'paper') {
    // A state of one number dies for good if its ReLU starts closed.
    for (const [name, { values }] of Object.entries(matrices)) {
      if (/^(stateBias|convolution)/.test(name)) values.fill(1);
    }
  }
  return { settings, features, matrices };
}

/** A minibatch, with all that has no weights computed beforehand. */
export interface NcelExample {
  inputs: NcelInputs;
  /** [mentions, slots + 1] */
  targets: Float32Array;
}

export function ncelExamples({ settings, features }: Ncel, labelled: Labelled): NcelExample[] {
  const { batch } = labelled;
  const source = {
    batch,
    relate: relating(batch),
    settings,
    columns: featureColumns(features, FEATURE_NAMES),
  };
  return Array.from(passagesOf(batch, MINIBATCH_MENTIONS), (passage) => ({
    inputs: ncelInputs(source, passage).inputs,
    targets: targetsOf(labelled, passage, settings),
  }));
}

/** Section 4.3: the cross-entropy of each mention. */
export function ncelObjective(
  { settings, matrices }: Ncel,
  examples: NcelExample[],
  noise?: Noise,
): Objective {
  const minibatches = examples.map(
    ({ inputs, targets }): Loss =>
      (parameters) => {
        const stages = ncelForward(settings, parameters, uploadInputs(inputs), noise);
        const [last, ...early] = stages
          .reverse()
          .map((scores) => crossEntropy(scores, targets, MINIBATCH_MENTIONS));
        if (settings.messages === 'paper') return last;
        return early.reduce((sum, loss) => tf.add(sum, tf.mul(loss, EARLY_STAGE_WEIGHT)), last);
      },
  );
  const features = examples.map(({ inputs }) => inputs.features.values);
  return { minibatches, spreads: { encoder: spreadOf(features, matrices.encoder.rows) } };
}

function targetsOf(
  { batch, labels, weights }: Labelled,
  passage: Passage,
  settings: NcelSettings,
): Float32Array {
  const width = batch.slots + 1;
  const targets = new Float32Array((passage.to - passage.from) * width);
  for (let m = passage.from; m < passage.to; m++) {
    if (labels[m] < 0 && settings.messages === 'paper') continue;
    targets[(m - passage.from) * width + (labels[m] < 0 ? batch.slots : labels[m])] = weights[m];
  }
  return targets;
}
