import { type Command, Option } from 'commander';
import type { Engine } from '../src/linker/linker.ts';
import { BACKEND_CHOICES, type BackendChoice } from '../src/linker/types.ts';
import type { PackSource } from '../src/pack/source.ts';
import { repeated } from './option-values.ts';
import { folderSource, SHIPPED_PACK } from './pack-folder.ts';

export interface EngineOptions {
  /** Folders, in order. The first one's weights are used. */
  pack?: string[];
  backend?: BackendChoice;
}

export function withEngineOptions(command: Command): Command {
  return command
    .option(
      '--pack <dir>',
      'link against this pack; repeat it for several, and say "wikipedia" for the shipped one',
      repeated,
    )
    .addOption(
      new Option('--backend <name>', 'what runs the models').choices(BACKEND_CHOICES).default('auto'),
    );
}

export function packSources(folders: readonly string[] = [SHIPPED_PACK]): PackSource[] {
  return folders.map(folderSource);
}

export async function openLinker({ pack, backend }: EngineOptions = {}): Promise<Engine> {
  const { createLinker } = await import('../src/linker/create-linker.ts');
  return createLinker(packSources(pack), { backend });
}
