import type { Device } from '../../compute/kernels/kernel.ts';
import { resident } from '../../compute/kernels/pass.ts';
import { DOCUMENT_COLUMNS, localScores, search } from '../../compute/kernels/search.ts';
import type { Fused } from '../fused.ts';
import type { FactorGraph } from './factor-graph.ts';
import { localFactors } from './factors.ts';
import { GAIN_STEPS, LEAST_GAIN } from './search.ts';
import { isShort, pairScales, planFeatures } from './templates.ts';

/** `factorGraphScores`, from the batch on. */
export function fuseFactorGraph(device: Device, { settings, features, matrices }: FactorGraph): Fused {
  const plan = planFeatures(features);
  const [long, short] = [matrices.long.values, matrices.short.values];
  const locals = plan.columns.length;
  const rows = [long, short].flatMap((weights) => {
    const { linear, steps } = localFactors(plan, weights);
    return [...linear, ...steps.flatMap(({ column, level, weight }) => [column, level, weight])];
  });
  const localWeights = resident(device, Float32Array.from(rows), rows.length / 2);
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
    return search(
      pass,
      { local: localScores(pass, localWeights, documents), band: band(), documents },
      rules,
    );
  };
}
