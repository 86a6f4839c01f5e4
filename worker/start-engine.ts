import plain from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm.wasm?url';
import simd from '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm?url';
import { locateWasm } from '../src/compute/backend.ts';
import { createLinker } from '../src/linker/create-linker.ts';
import type { Engine } from '../src/linker/linker.ts';
import { allFiles, bytesIn, type Manifest, parseManifest } from '../src/pack/manifest.ts';
import { MANIFEST_FILE, type PackSource } from '../src/pack/source.ts';
import type { SitePack } from './site-pack.ts';
import type { EngineChoices, PackInfo, Report } from './status.ts';

/** Apart from the worker's entry, so that the core is on its way before TensorFlow.js has arrived. */
export async function startEngine(
  site: SitePack,
  own: readonly PackSource[],
  { backend, off }: EngineChoices,
  report: Report,
): Promise<Engine> {
  const sources = [site, ...own];
  const manifests = await Promise.all([
    site.manifest,
    ...own.map((source) => source.read(MANIFEST_FILE).then(parseManifest)),
  ]);
  const packs = describePacks(manifests, off);
  // Before the engine starts, so that a pack which keeps it from starting can be switched off.
  report({ packs });
  locateWasm({ plain, simd });
  const engine = await createLinker(
    sources.filter((_, at) => packs[at].on),
    { backend },
  );
  engine.backend.lost?.then((reason) => report({ deviceLost: reason }));
  report({ backend: engine.backend.name });
  return engine;
}

/** A pack of the user's own takes the place of the site's, if they share a namespace. One is always on. */
function describePacks(manifests: readonly Manifest[], off: readonly string[]): PackInfo[] {
  const packs = manifests.map((manifest, at) => ({
    namespace: manifest.namespace,
    credit: manifest.credit,
    entities: manifest.counts.entities,
    bytes: bytesIn(allFiles(manifest)),
    own: at > 0,
    on:
      !off.includes(manifest.namespace) &&
      !manifests.slice(at + 1).some(({ namespace }) => namespace === manifest.namespace),
  }));
  packs[0].on ||= !packs.some(({ on }) => on);
  return packs;
}
