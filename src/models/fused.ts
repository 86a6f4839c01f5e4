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

/** A model's weights stay on the device from its first batch on. */
const residents = new WeakMap<object, { device: Device; run: Fused }>();

function fused<Model extends object>(
  device: Device,
  model: Model,
  fuse: (device: Device, model: Model) => Fused,
): Fused {
  let known = residents.get(model);
  if (known?.device !== device) {
    known = { device, run: fuse(device, model) };
    residents.set(model, known);
  }
  return known.run;
}

/** Both models in fused kernels, with one upload and one read-back. */
export async function fusedScores(
  device: Device,
  models: Collective,
  batch: Batch,
): Promise<CollectiveScores> {
  const { ncel, 'factor-graph': factorGraph } = models;
  const pass = new Pass(device, batch);
  const bands = new Map<string, Table>();
  const bandFor =
    ({ window, threshold }: Reach) =>
    (): Table => {
      const key = `${window} ${threshold}`;
      if (!bands.has(key)) bands.set(key, band(pass, window, threshold));
      return bands.get(key) as Table;
    };
  const runs = new Map<keyof Collective, () => Table>();
  if (ncel) runs.set('ncel', () => fused(device, ncel, fuseNcel)(pass, bandFor(ncel.settings)));
  if (factorGraph) {
    runs.set('factor-graph', () =>
      fused(device, factorGraph, fuseFactorGraph)(pass, bandFor(factorGraph.settings)),
    );
  }
  const scores = await pass.evaluate(
    () => Array.from(runs.values(), (run) => run()),
    batch.mentions,
    batch.slots,
  );
  return Object.fromEntries(Array.from(runs.keys(), (name, i) => [name, scores[i]]));
}
