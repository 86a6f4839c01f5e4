import * as tf from '@tensorflow/tfjs-core';
import type { Batch } from '../candidates/batch.ts';
import { trafficOf } from '../compute/traffic.ts';
import { InputError } from '../input-error.ts';
import type { Engine } from '../linker/linker.ts';
import { collectiveScores, plainScores } from '../models/collective.ts';
import type { FactorGraph } from '../models/factor-graph/factor-graph.ts';
import { localScores, pairScores } from '../models/factor-graph/factors.ts';
import { search, uploadFactors } from '../models/factor-graph/search.ts';
import { planFeatures } from '../models/factor-graph/templates.ts';
import { ncelInputs, uploadInputs } from '../models/ncel/inputs.ts';
import type { Ncel } from '../models/ncel/ncel.ts';
import { ncelForward } from '../models/ncel/network.ts';
import { type Passage, passagesOf } from '../models/passages.ts';
import { relating } from '../models/relations.ts';
import { FEATURE_NAMES } from '../models/scalars.ts';
import { evaluate, IMPOSSIBLE, type Parameters, uploadMatrices } from '../models/tensors.ts';
import { bestSlot } from '../vectors/softmax.ts';
import { decodeWeights, featureColumns } from '../weights/weights.ts';
import type { Table } from './table.ts';
import { medians } from './timing.ts';

type Forward = () => Promise<object>;

// The two passes in ops are given every advantage: the batch is one passage, the weights are on the device,
// and all that they compute on the CPU is done beforehand. The fused kernels do that work within their time.

function ncelInOps(
  { settings, features }: Ncel,
  parameters: Parameters,
  batch: Batch,
  passage: Passage,
): Forward {
  const columns = featureColumns(features, FEATURE_NAMES);
  const { inputs } = ncelInputs({ batch, relate: relating(batch), settings, columns }, passage);
  return () => evaluate(() => ncelForward(settings, parameters, uploadInputs(inputs)).slice(-1));
}

function searchInOps({ settings, features, matrices }: FactorGraph, batch: Batch, passage: Passage): Forward {
  const { window } = settings;
  const weights = { long: matrices.long.values, short: matrices.short.values };
  const rollout = {
    batch,
    relations: relating(batch)(settings),
    plan: planFeatures(features),
    window,
    ...weights,
  };
  const local = localScores(rollout, passage, IMPOSSIBLE);
  const pairs = pairScores(rollout, passage);
  const start = batch.counts.map((count, m) => bestSlot(local.values, m * batch.slots, count));
  return () => {
    const factors = uploadFactors(local, pairs, passage, window);
    return search(factors, start).finally(() => tf.dispose(factors));
  };
}

async function measure(forward: Forward, mentions: number): Promise<Table[number] & { ms: number }> {
  await forward();
  const { dispatches, compiles, readBacks, bytesUp, bytesDown } = await trafficOf(forward);
  const [{ milliseconds }] = await medians([forward]);
  return {
    ms: milliseconds,
    'Mentions a second': (1000 * mentions) / milliseconds,
    Dispatches: dispatches,
    'Read-backs': readBacks,
    'kB up': bytesUp / 1e3,
    'kB down': bytesDown / 1e3,
    Compiles: compiles,
  };
}

/** Times each model's forward pass over one batch, in ops and fused. The engine's backend must be WebGPU. */
export async function compareForwardPasses(engine: Engine, texts: readonly string[]): Promise<Table> {
  const { batch } = await engine.prepare(texts.map((text) => ({ text })));
  const [passage] = passagesOf(batch, batch.mentions);
  const [ncel, factorGraph] = ['ncel', 'factor-graph'].map((name) => {
    const bytes = engine.packs[0].weights(name);
    if (bytes) return decodeWeights(bytes);
    throw new InputError(`This pack has no ${name} model to time.`);
  }) as [Ncel, FactorGraph];
  const parameters = uploadMatrices(ncel.matrices);
  const passes = [
    { models: { ncel }, inOps: ncelInOps(ncel, parameters, batch, passage) },
    { models: { 'factor-graph': factorGraph }, inOps: searchInOps(factorGraph, batch, passage) },
  ];
  const table: Table = [];
  for (const { models, inOps } of passes) {
    const [[Model, expected]] = Object.entries(await plainScores(models, batch));
    const [scores] = Object.values(await collectiveScores(models, batch));
    const gap = scores.reduce((most, score, i) => Math.max(most, Math.abs(score - expected[i])), 0);
    const plain = await measure(inOps, batch.mentions);
    const fused = await measure(() => collectiveScores(models, batch), batch.mentions);
    table.push(
      { Model, Pass: 'ops', ...plain },
      {
        Model,
        Pass: 'fused',
        ...fused,
        'Speed-up': plain.ms / fused.ms,
        'Largest gap': gap.toExponential(0),
      },
    );
  }
  tf.dispose(parameters);
  return table;
}
