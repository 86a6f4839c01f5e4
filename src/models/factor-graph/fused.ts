import type { Device } from '../../compute/kernels/kernel.ts';
import { resident } from '../../compute/kernels/pass.ts';
import { DOCUMENT_COLUMNS, localScores, search } from '../../compute/kernels/search.ts';
import type { Fused } from '../fused.ts';
import type { FactorGraph } from './factor-graph.ts';
import { GAIN_STEPS, LEAST_GAIN } from './search.ts';
import { isShort, pairScales, planFeatures } from './templates.ts';

/** `factorGraphScores`, from the batch on. */
export function fuseFactorGraph(device: Device, { settings, features, matrices }: FactorGraph): Fused {
  const plan = planFeatures(features);
  const [long, short] = [matrices.long.values, matrices.short.values];
  const locals = plan.columns.length;
  // A model of pair templates alone still needs a row to bind.
  const rows = new Float32Array(4 * Math.max(1, locals));
  for (let i = 0; i < locals; i++) rows.set([plan.columns[i], plan.levels[i], long[i], short[i]], 4 * i);
  const localPlan = resident(device, rows, 4);
  const rules = { window: settings.window, leastGain: LEAST_GAIN, gainSteps: GAIN_STEPS };

  return (pass, band) => {
    const weights = new Float32Array(pass.documents * DOCUMENT_COLUMNS);
    for (let d = 0, at = 0; d < pass.documents; d++, at += DOCUMENT_COLUMNS) {
      const own = isShort(pass.batch, d) ? short : long;
      const scales = pairScales(pass.batch, plan, d, settings.window);
      weights[at] = Number(own === short);
      for (let i = 0; i < scales.length; i++) weights[at + 1 + plan.pairs[i]] = scales[i] * own[locals + i];
    }
    const documents = pass.upload(weights, DOCUMENT_COLUMNS);
    return search(pass, { local: localScores(pass, localPlan, documents), band: band(), documents }, rules);
  };
}
