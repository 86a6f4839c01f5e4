import { create } from 'zustand';
import type { Built } from '../../../worker/build-own-pack.ts';
import { isClutter } from '../../formats/clutter.ts';
import type { Problem } from '../../formats/problem.ts';
import { unpack } from '../../formats/zip.ts';
import { InputError, messageOf } from '../../input-error.ts';
import { checkLimit } from '../../limits.ts';
import { counted } from '../../text/wording.ts';
import { engine } from '../engine/engine.ts';
import { useEngineStatus } from '../engine/status.ts';
import { importEntities } from './import-entities.ts';

export type Adding =
  | { step: 'idle' }
  | { step: 'working'; doing: string; share?: number; cancel?(): void }
  | { step: 'replacing'; built: Built }
  | { step: 'added'; summary: string; problems: Problem[] }
  | { step: 'failed'; message: string };

/** Outside the view, so that an import goes on while the person looks at something else. */
export const useAdding = create<Adding>(() => ({ step: 'idle' }));

function show(adding: Adding): void {
  useAdding.setState(adding, true);
}

export function dismiss(): void {
  show({ step: 'idle' });
}

async function attempt(doing: string, work: () => Promise<Adding>): Promise<void> {
  if (useAdding.getState().step === 'working') return;
  show({ step: 'working', doing });
  try {
    show(await work());
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === 'AbortError';
    show(cancelled ? { step: 'idle' } : { step: 'failed', message: messageOf(error) });
  }
}

/** Takes one entity file, or a pack as the files of its folder or as a zip of them. */
export function addFiles(files: Promise<File[]> | File[]): Promise<void> {
  return attempt('Reading…', async () => {
    const chosen = await unzipped(await files);
    if (chosen.some(({ name }) => name === 'manifest.json')) {
      return opened(await engine.addPack(new Map(chosen.map((file) => [file.name, file]))));
    }
    if (chosen.length !== 1) {
      throw new InputError('Give one file of entities, or the folder of a pack, which has a manifest.json.');
    }
    const built = await build(chosen[0]);
    const taken = useEngineStatus.getState().packs.some(({ namespace }) => namespace === built.namespace);
    return taken ? { step: 'replacing', built } : keep(built);
  });
}

async function unzipped(files: File[]): Promise<File[]> {
  if (files.length !== 1 || !/\.zip$/i.test(files[0].name)) return files;
  checkLimit('importBytes', files[0].size);
  const zip = new Uint8Array(await files[0].arrayBuffer());
  return unpack(zip, (path) => !path.endsWith('/') && !isClutter(path)).map(
    ([path, bytes]) => new File([bytes as Uint8Array<ArrayBuffer>], path.slice(path.lastIndexOf('/') + 1)),
  );
}

export function addUrl(url: string): Promise<void> {
  return attempt('Downloading the pack…', async () => opened(await engine.addPack(url)));
}

export function replaceWith(built: Built): Promise<void> {
  return attempt('Saving…', () => keep(built));
}

function build(file: File): Promise<Built> {
  const controller = new AbortController();
  const cancel = (): void => controller.abort();
  show({ step: 'working', doing: `Reading ${file.name}…`, cancel });
  return importEntities(file, controller.signal, (done, total) => {
    if (controller.signal.aborted || done === total) return;
    show({
      step: 'working',
      doing: `Preparing ${counted(total, 'entity', 'entities')}…`,
      share: done / total,
      cancel,
    });
  });
}

async function keep({ files, namespace, entities, problems }: Built): Promise<Adding> {
  show({ step: 'working', doing: 'Saving…' });
  await engine.addPack(files);
  return {
    step: 'added',
    summary: `“${namespace}” is ready, with ${counted(entities, 'entity', 'entities')}.`,
    problems,
  };
}

function opened(namespace: string): Adding {
  return { step: 'added', summary: `“${namespace}” is ready.`, problems: [] };
}
