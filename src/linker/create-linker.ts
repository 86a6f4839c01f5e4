import { selectBackend } from '../compute/backend.ts';
import { loadModels } from '../models/models.ts';
import type { PackSource } from '../pack/source.ts';
import { Engine, openPacks } from './linker.ts';
import type { BackendChoice } from './types.ts';

/** An engine whose models run in this thread. */
export async function createLinker(
  sources: readonly PackSource[],
  { backend = 'auto' }: { backend?: BackendChoice } = {},
): Promise<Engine> {
  const [packs, started] = await Promise.all([openPacks(sources), selectBackend(backend)]);
  return new Engine(
    packs,
    loadModels((name) => packs[0].weights(name)),
    started,
  );
}
