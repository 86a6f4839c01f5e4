import type { Engine } from '../linker/linker.ts';
import type { BackendName } from '../linker/types.ts';
import type { PackFile } from '../pack/manifest.ts';
import { contentName } from '../pack/source.ts';
import type { EvaluateOptions } from './evaluate.ts';

/** Says what gave a result, so that it can be had again. Equal fingerprints mean equal files. */
export interface Stamp {
  /** Each pack's namespace and the fingerprint of its knowledge. */
  pack: string;
  weights: string;
  backend: BackendName;
}

export async function stampOf(engine: Engine): Promise<Stamp> {
  const manifests = engine.packs.map(({ manifest }) => manifest);
  const packs = manifests.map(
    async ({ namespace, core, shards }) =>
      `${namespace}@${await fingerprint([...Object.values(core), ...shards])}`,
  );
  return {
    pack: (await Promise.all(packs)).join(' '),
    weights: await fingerprint(manifests.flatMap(({ weights }) => Object.values(weights))),
    backend: engine.backend.name,
  };
}

/** Files are named by their content, so a hash of the names covers every byte. */
async function fingerprint(files: readonly PackFile[]): Promise<string> {
  const names = files.map(({ name }) => name).sort();
  return (await contentName(new TextEncoder().encode(names.join()))).slice(0, 12);
}

export type Settings = Pick<EvaluateOptions, 'detect' | 'commonNouns' | 'includeBulk'>;

export function describeSettings({ detect, commonNouns, includeBulk }: Settings): string {
  const spans = detect ? `found ${commonNouns ? 'names and common nouns' : 'names'}` : 'gold spans';
  return `${spans}; bulk links ${includeBulk ? 'counted' : 'left out'}`;
}

export function describeRun({ pack, weights, backend }: Stamp, settings: Settings): string {
  return `Pack ${pack}, weights ${weights}, on ${backend}; ${describeSettings(settings)}.`;
}
