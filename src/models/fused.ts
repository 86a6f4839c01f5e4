import type { Batch } from '../candidates/batch.ts';
import { band } from '../compute/kernels/band.ts';
import type { Device, Table } from '../compute/kernels/kernel.ts';
import { Pass } from '../compute/kernels/pass.ts';
import type { Collective, CollectiveScores } from './collective.ts';
import { fuseFactorGraph } from './factor-graph/fused.ts';
import { fuseNcel } from './ncel/fused.ts';
import type { Reach } from './relations.ts';

/** Each mention's row of the result starts with its [slots] scores. `band` is run only if it is called. */
export type Fused = (pass: Pass, band: () => Table) => Table;

/** A model whose weights are on a device. */
interface Resident {
  device: Device;
  reach: Reach;
  run: Fused;
  compiled?: Promise<void>;
}

const residents = new WeakMap<object, Resident>();

function residentOf<Model extends { settings: Reach }>(
  device: Device,
  model: Model,
  fuse: (device: Device, model: Model) => Fused,
): Resident {
  let known = residents.get(model);
  if (known?.device !== device) {
    known = { device, reach: model.settings, run: fuse(device, model) };
    residents.set(model, known);
  }
  return known;
}

/** Models of one reach share a band. */
function runAll(pass: Pass, models: Resident[]): Table[] {
  const bands: Record<string, Table> = {};
  return models.map(({ run, reach: { window, threshold } }) =>
    run(pass, () => (bands[`${window} ${threshold}`] ??= band(pass, window, threshold))),
  );
}

/** Both models in fused kernels, with one upload and one read-back. */
export async function fusedScores(
  device: Device,
  { ncel, 'factor-graph': factorGraph }: Collective,
  batch: Batch,
): Promise<CollectiveScores> {
  const named = new Map<keyof Collective, Resident>();
  if (ncel) named.set('ncel', residentOf(device, ncel, fuseNcel));
  if (factorGraph) named.set('factor-graph', residentOf(device, factorGraph, fuseFactorGraph));
  const models = [...named.values()];
  const pass = new Pass(device, batch);
  await Promise.all(models.map((model) => (model.compiled ??= pass.compile(() => runAll(pass, [model])))));
  const scores = await pass.evaluate(() => runAll(pass, models), batch.mentions, batch.slots);
  return Object.fromEntries(Array.from(named.keys(), (name, i) => [name, scores[i]]));
}
