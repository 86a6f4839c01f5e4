import { create } from 'zustand';
import { messageOf } from '../../input-error.ts';
import type { Span } from '../../text/span.ts';
import { answerOf, type Document, type Mention, sameEntity, surfaceOf } from '../../workspace/model.ts';
import type { OpenProject } from '../../workspace/open-project.ts';
import { passageAt, passagesOf, requestFor } from '../../workspace/passages.ts';
import { useEngineStatus } from '../engine/status.ts';
import { whenReady } from '../engine/supervisor.ts';
import { titleOf } from '../state/mention-state.ts';
import { projectMemory } from '../state/requests.ts';
import { useSettings } from '../state/settings.ts';
import { currentDocument, selectedMention, useWorkbench, type WorkbenchState } from '../state/store.ts';
import { findMentions } from './find.ts';
import {
  hasSameText,
  type Job,
  lacksSuggestions,
  linkPassages,
  type Results,
  suggestionsFrom,
} from './link.ts';
import { TypedRegion } from './typed-region.ts';
import { linkAhead } from './whole-project.ts';

type Task = () => Promise<void>;

export const useLinking = create<{ busy: boolean; error?: string }>()(() => ({ busy: false }));

export const typed = new TypedRegion(() => void work());

/** What was last asked for each passage in view, by its first mention's id. */
const asked = new Map<string, string>();
/** The passages out of view, by their first mention's id, that have been linked once. */
const swept = new Set<string>();

/** Keeps the open document's mentions found and linked: what is in view first, then the rest. */
export function startLinking(): void {
  const watched = ['documentId', 'selectedId', 'visible'] as const;
  useWorkbench.subscribe((now, old) => {
    if (now.documentId !== old.documentId) forget();
    if (now.contents.documents !== old.contents.documents || watched.some((key) => now[key] !== old[key]))
      work();
  });
  useSettings.subscribe((now, old) => {
    if (now.model !== old.model) resuggest();
    if (now.findMentions !== old.findMentions) work();
  });
  useEngineStatus.subscribe((now, old) => {
    if (now.epoch !== old.epoch || now.retries !== old.retries) linkAgain();
  });
}

export function linkAgain(): void {
  forget();
  work();
}

function forget(): void {
  asked.clear();
  swept.clear();
}

function resuggest(): void {
  const { open, documentId, linked } = useWorkbench.getState();
  if (documentId !== undefined) open?.suggest(new Map([[documentId, suggestionsFrom(documentId, linked)]]));
  useWorkbench.setState({ changed: new Map() });
  swept.clear();
  work();
}

/** The next document is linked in a lull this long, so that it does not slow a run of decisions. */
const LULL_MILLISECONDS = 400;

let working = false;
let lull: ReturnType<typeof setTimeout> | undefined;

async function work(): Promise<void> {
  if (working) return;
  working = true;
  clearTimeout(lull);
  // Lets the command that woke us finish first.
  await Promise.resolve();
  let error: string | undefined;
  try {
    for (let task = nextTask(); task; task = nextTask()) {
      if (!useLinking.getState().busy) useLinking.setState({ busy: true });
      await task();
    }
  } catch (caught) {
    error = messageOf(caught);
    forget();
  }
  working = false;
  if (useLinking.getState().busy) useLinking.setState({ busy: false, error });
  if (!error && useWorkbench.getState().decidedId) lull = setTimeout(linkAhead, LULL_MILLISECONDS);
}

function nextTask(): Task | undefined {
  const state = useWorkbench.getState();
  const document = currentDocument(state);
  const project = state.open;
  if (!project || !document || typed.isTyping) return undefined;
  const region = typed.take(document);
  if (useSettings.getState().findMentions) {
    if (!document.marked) return ifStillOpen(document, () => findMentions(project, [{ document }]));
    if (region) return () => findMentions(project, [{ document, region }]);
  }
  const passages = passagesOf(document);
  const selected = selectedMention(state);
  const near = passagesNear(state, selected).flatMap((offset) => passageAt(passages, offset) ?? []);
  for (const passage of new Set(near)) {
    const job = { document, passage };
    if (passage.own.some((mention) => answerOf(mention) === undefined) && isNews(passage.own[0].id, job)) {
      return ifStillOpen(document, () => linkInView(project, job));
    }
  }
  const reopened = selected && withoutDecision(document, selected, state);
  if (reopened && isNews(`${selected.id} reopened`, reopened)) return () => linkInView(project, reopened);

  const suggestions = state.contents.suggestions.get(document.id);
  const passage = passages.find(
    (p) =>
      !swept.has(p.own[0].id) && !near.includes(p) && lacksSuggestions({ document, passage: p }, suggestions),
  );
  return passage && (() => linkOutOfView(project, { document, passage }));
}

/** A text that is pasted while the engine starts does not wait for the document that was open before. */
function ifStillOpen({ id }: Document, task: Task): Task {
  return async () => {
    await whenReady();
    if (currentDocument()?.id === id) await task();
  };
}

/** Offsets whose passages are worth keeping fresh. A screen holds three passages at the very most. */
function passagesNear({ visible }: WorkbenchState, selected: Span | undefined): number[] {
  const onScreen = visible ? [visible.start, (visible.start + visible.end) / 2, visible.end] : [];
  return [selected?.start ?? visible?.start ?? 0, ...onScreen];
}

/** Notes the job's request, and tells whether it differs from the last under that name. */
function isNews(name: string, { document, passage }: Job): boolean {
  const request = JSON.stringify([
    passage.own.map(({ id }) => id),
    requestFor(document, passage, projectMemory()),
  ]);
  const isSame = asked.get(name) === request;
  asked.set(name, request);
  return !isSame;
}

/** A decided mention is certain to the engine, so its other candidates take a request in which it is open. */
function withoutDecision(document: Document, mention: Mention, { linked }: WorkbenchState): Job | undefined {
  const known = linked.get(mention.id);
  if (!mention.decision || (known?.surface === surfaceOf(document, mention) && !known.failed))
    return undefined;
  const open = { ...mention, decision: undefined };
  const mentions = document.mentions.map((other) => (other === mention ? open : other));
  const passage = passagesOf({ ...document, mentions }).find(({ own }) => own.includes(open));
  return passage && { document, passage: { ...passage, own: [open] } };
}

async function linkInView(project: OpenProject, job: Job): Promise<void> {
  const [results] = await linkPassages([job]);
  const { id } = job.document;
  if (!hasSameText(project, job.document) || currentDocument()?.id !== id) return forget();
  const { linked, contents } = useWorkbench.getState();
  const suggestions = suggestionsFrom(id, results);
  const changed = new Map<string, string>();
  for (const mention of currentDocument()?.mentions ?? []) {
    const now = !mention.decision && linked.has(mention.id) && suggestions.get(mention.id);
    const old = now && contents.suggestions.get(id)?.get(mention.id);
    if (old && old.surface === now.surface && !sameEntity(old.entity, now.entity))
      changed.set(mention.id, titleOf(old.entity));
  }
  project.suggest(new Map([[id, suggestions]]));
  useWorkbench.setState((state) => ({
    linked: merged(linked, results),
    changed: changed.size > 0 ? merged(state.changed, changed) : state.changed,
  }));
}

/** Only suggestions and failures are kept, since all the candidates of a long text would fill the memory. */
async function linkOutOfView(project: OpenProject, job: Job): Promise<void> {
  const [results] = await linkPassages([job]);
  if (!hasSameText(project, job.document) || currentDocument()?.id !== job.document.id) return;
  swept.add(job.passage.own[0].id);
  project.suggest(new Map([[job.document.id, suggestionsFrom(job.document.id, results)]]));
  const failures: Results = new Map([...results].filter(([, { failed }]) => failed));
  if (failures.size > 0) useWorkbench.setState(({ linked }) => ({ linked: merged(linked, failures) }));
}

function merged<T>(old: ReadonlyMap<string, T>, added: ReadonlyMap<string, T>): Map<string, T> {
  return new Map([...old, ...added]);
}
