import { create } from 'zustand';
import { batchesOf } from '../../batches.ts';
import { counted } from '../../text/wording.ts';
import { type Document, isUndecided } from '../../workspace/model.ts';
import type { OpenProject } from '../../workspace/open-project.ts';
import { passagesOf } from '../../workspace/passages.ts';
import { toast, toastError } from '../components/toast.ts';
import { nextUnfinished } from '../documents/shelf.ts';
import { useSettings } from '../state/settings.ts';
import { useWorkbench } from '../state/store.ts';
import { findMentions } from './find.ts';
import { hasSameText, type Job, linkPassages, suggestionsFrom } from './link.ts';

/** Batches are small, because the open document's requests wait behind them. */
const BATCH_CHARACTERS = 8000;
const BATCH_MENTIONS = 100;
const AHEAD_CHARACTERS = 20_000;

export interface Run {
  done: number;
  total: number;
  cancel(): void;
}

export const useProjectRun = create<{ run?: Run }>()(() => ({}));

/** Whether a document's mentions have yet to be found, or given their first suggestions. */
export function isUnlinked(project: OpenProject, document: Document): boolean {
  if (document.finished) return false;
  if (!document.marked) return useSettings.getState().findMentions;
  return !project.state.suggestions.has(document.id) && document.mentions.some(isUndecided);
}

let lastAhead: string | undefined;

/** Fetches the next document's shards and links it while this one is worked on, so that it opens ready. */
export function linkAhead(): void {
  const [project, next] = [useWorkbench.getState().open, nextUnfinished()];
  if (!project || !next || next.id === lastAhead || next.text.length > AHEAD_CHARACTERS) return;
  lastAhead = next.id;
  // A failure shows when the document is opened, which links it again.
  if (isUnlinked(project, next)) linkDocuments(project, [next]).catch(() => {});
}

/**
 * Finds and links the mentions of every unfinished document, in the background. Those with suggestions
 * come last, and gain from what has been decided since.
 */
export async function linkProject(): Promise<void> {
  const project = useWorkbench.getState().open;
  if (!project || useProjectRun.getState().run) return;
  const controller = new AbortController();
  const { signal } = controller;
  const unsubscribe = useWorkbench.subscribe(({ open }) => open !== project && controller.abort());
  const unfinished = [...project.state.documents.values()].filter(({ finished }) => !finished);
  const documents = [true, false].flatMap((isFirst) =>
    unfinished.filter((document) => isUnlinked(project, document) === isFirst),
  );
  let done = 0;
  let failures = 0;
  try {
    for (const batch of batchesOf(documents, BATCH_CHARACTERS, ({ text }) => text.length)) {
      useProjectRun.setState({ run: { done, total: documents.length, cancel: () => controller.abort() } });
      failures += await linkDocuments(project, batch, signal);
      done += batch.length;
    }
    const failed = failures > 0 ? ` ${counted(failures, 'mention')} failed: run it again when online.` : '';
    toast(`Linked ${counted(done, 'document')}.${failed}`);
  } catch (error) {
    if (signal.aborted) toast(`Stopped after ${counted(done, 'document')}.`);
    else toastError(error);
  }
  unsubscribe();
  useProjectRun.setState({ run: undefined });
}

/** Gives the number of mentions that failed. */
async function linkDocuments(
  project: OpenProject,
  batch: readonly Document[],
  signal?: AbortSignal,
): Promise<number> {
  const latest = (): Document[] => batch.flatMap(({ id }) => project.state.documents.get(id) ?? []);
  const unmarked = latest().filter(({ marked }) => !marked && useSettings.getState().findMentions);
  await findMentions(
    project,
    unmarked.map((document) => ({ document })),
  );
  signal?.throwIfAborted();
  const jobs = latest()
    .flatMap((document) => passagesOf(document).map((passage): Job => ({ document, passage })))
    .filter(({ passage }) => passage.own.some(isUndecided));
  let failures = 0;
  for (const some of batchesOf(jobs, BATCH_MENTIONS, ({ passage }) => passage.mentions.length)) {
    const results = await linkPassages(some, signal);
    const fresh = new Map();
    some.forEach(({ document }, i) => {
      failures += [...results[i].values()].filter(({ failed }) => failed).length;
      if (!hasSameText(project, document)) return;
      fresh.set(
        document.id,
        new Map([...(fresh.get(document.id) ?? []), ...suggestionsFrom(document.id, results[i])]),
      );
    });
    project.suggest(fresh);
  }
  return failures;
}
