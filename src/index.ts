import type { BackendChoice } from './linker/types.ts';
import { urlSource } from './pack/url-source.ts';
import { type Referent, referentOf } from './referent.ts';

export * from './public.ts';

export interface OpenOptions {
  /** The URL of a pack's folder, or of several, in order. */
  pack: string | URL | readonly (string | URL)[];
  /** The default, `auto`, takes WebGPU where there is a hardware adapter. */
  backend?: BackendChoice;
  /** Where TensorFlow.js's two .wasm files are served, for a bundler that does not follow `new URL`. */
  wasm?: { plain: string; simd: string };
}

/** Opens the linker in a page or a worker. It runs in the thread that calls it. */
export async function openLinker({ pack, backend, wasm }: OpenOptions): Promise<Referent> {
  const [{ locateWasm }, { createLinker }] = await Promise.all([
    import('./compute/backend.ts'),
    import('./linker/create-linker.ts'),
  ]);
  locateWasm(
    wasm ?? {
      plain: new URL('./tfjs-backend-wasm.wasm', import.meta.url).href,
      simd: new URL('./tfjs-backend-wasm-simd.wasm', import.meta.url).href,
    },
  );
  return referentOf(await createLinker([pack].flat().map(urlSource), { backend }));
}
