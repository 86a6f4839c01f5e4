import plain from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm.wasm?url';
import simd from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import { locateWasm } from '../src/compute/backend.ts';
import { createLinker, type Engine } from '../src/linker/linker.ts';
import type { BackendChoice } from '../src/linker/types.ts';
import { allFiles } from '../src/pack/manifest.ts';
import type { PackSource } from '../src/pack/source.ts';
import { bytesIn } from './site-pack.ts';
import type { Report } from './status.ts';

/** Apart from the worker's entry, so that the core is on its way before TensorFlow.js has arrived. */
export async function startEngine(
  site: PackSource,
  own: readonly PackSource[],
  backend: BackendChoice,
  report: Report,
): Promise<Engine> {
  locateWasm({ plain, simd });
  const engine = await createLinker([site, ...own], { backend });
  engine.backend.lost?.then((reason) => report({ deviceLost: reason }));
  report({
    backend: engine.backend.name,
    packs: engine.packs.map(({ manifest }, index) => ({
      namespace: manifest.namespace,
      credit: manifest.credit,
      entities: manifest.counts.entities,
      bytes: bytesIn(allFiles(manifest)),
      own: index > 0,
    })),
  });
  return engine;
}
