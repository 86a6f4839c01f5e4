import type { BackendChoice } from '../src/linker/types.ts';
import { type Referent, referentOf } from '../src/referent.ts';
import { openLinker as openEngine } from './open-linker.ts';

export * from '../src/public.ts';

export interface OpenOptions {
  /** A pack's folder, or several, in order. "wikipedia", the default, is the shipped one. */
  pack?: string | readonly string[];
  backend?: BackendChoice;
}

/** Opens the linker in Node. */
export async function openLinker({ pack = 'wikipedia', backend }: OpenOptions = {}): Promise<Referent> {
  return referentOf(await openEngine({ pack: [pack].flat(), backend }));
}
