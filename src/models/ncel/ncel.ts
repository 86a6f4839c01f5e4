import * as tf from '@tensorflow/tfjs-core';
import type { Batch } from '../../candidates/batch.ts';
import { featureColumns, type Weights } from '../../weights/weights.ts';
import { type Passage, passagesOf } from '../passages.ts';
import { type Relate, relating } from '../relations.ts';
import { FEATURE_NAMES } from '../scalars.ts';
import { evaluate, uploadMatrices } from '../tensors.ts';
import type { PredictOptions } from '../trace.ts';
import { ncelInputs, uploadInputs } from './inputs.ts';
import { ncelForward } from './network.ts';
import type { NcelSettings } from './settings.ts';
import { emptyTrace, traceInputs } from './trace.ts';

export type Ncel = Weights<NcelSettings>;

/** Gives [mentions, slots] scores. */
export async function ncelScores(
  model: Ncel,
  batch: Batch,
  { switches, trace: traces }: PredictOptions = {},
  relate: Relate = relating(batch),
): Promise<Float32Array> {
  const { settings } = model;
  const window = switches?.window ?? settings.window;
  const source = {
    batch,
    relate,
    settings,
    switches,
    columns: featureColumns(model.features, FEATURE_NAMES),
  };
  const trace = traces && emptyTrace(settings, batch, window);
  if (traces) traces.ncel = trace;
  const wanted = trace?.stages ?? [new Float32Array(batch.mentions * batch.slots)];
  const parameters = uploadMatrices(model.matrices);
  try {
    for (const passage of passagesOf(batch)) {
      const { inputs, nodes, attention } = ncelInputs(source, passage);
      if (trace) traceInputs(trace, batch, nodes, attention, inputs.edges);
      const stages = await evaluate(() =>
        ncelForward(settings, parameters, uploadInputs(inputs)).slice(-wanted.length),
      );
      for (const [i, stage] of stages.entries()) keepScores(wanted[i], stage, batch, passage);
    }
  } finally {
    tf.dispose(parameters);
  }
  return wanted[wanted.length - 1];
}

function keepScores(scores: Float32Array, stage: Float32Array, batch: Batch, { from, to }: Passage): void {
  const { slots, counts } = batch;
  for (let m = from; m < to; m++) {
    for (let slot = 0; slot < counts[m]; slot++)
      scores[m * slots + slot] = stage[(m - from) * (slots + 1) + slot];
  }
}
