import type { DocumentRecord } from '../../formats/document.ts';
import { checkLimit } from '../../limits.ts';
import { scopedName } from '../../site/scope.ts';
import type { Action } from '../../workspace/action.ts';
import { addDocuments, nameFor } from '../../workspace/documents.ts';
import type { Document } from '../../workspace/model.ts';
import type { DispatchOptions, OpenProject } from '../../workspace/open-project.ts';
import { fromRecord, toRecord } from '../../workspace/records.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { goToDocument, openDocument } from './navigation.ts';
import { prepareMemory } from './requests.ts';
import { changeSettings, useSettings } from './settings.ts';
import { mapInSlices } from './slices.ts';
import { useWorkbench } from './store.ts';

let opening: Promise<Workspace> | undefined;
let unsubscribe: (() => void) | undefined;
let wantedId: string | undefined;

export function getWorkspace(): Promise<Workspace> {
  opening ??= Workspace.open(scopedName('workspace')).then((workspace) => {
    useWorkbench.setState({ projects: workspace.state.projects });
    workspace.subscribe(({ projects }) => useWorkbench.setState({ projects }));
    return workspace;
  });
  return opening;
}

/** Applies an action to the open project: shown at once, saved at once, one step to undo. */
export function dispatch(action: Action, options?: DispatchOptions): void {
  useWorkbench.getState().open?.dispatch(action, options);
}

export async function flushSaves(): Promise<void> {
  await useWorkbench.getState().open?.flush();
}

export async function switchProject(id: string): Promise<void> {
  wantedId = id;
  const workspace = await getWorkspace();
  const next = await workspace.openProject(id);
  const adoptMemory = await prepareMemory(next.state.documents.values());
  if (wantedId !== id) return;
  const previous = useWorkbench.getState().open;
  adoptMemory();
  show(next);
  if (previous && previous.id !== id) await workspace.release(previous, () => wantedId === previous.id);
}

function show(open: OpenProject): void {
  unsubscribe?.();
  unsubscribe = open.subscribe((contents) => {
    const { documentId, contents: before } = useWorkbench.getState();
    useWorkbench.setState({ contents });
    if (documentId !== undefined && contents.documents.has(documentId)) return;
    // The open document is gone: its neighbour takes its place.
    const ids = [...contents.documents.keys()];
    const at = [...before.documents.keys()].indexOf(documentId ?? '');
    goToDocument(ids[Math.min(Math.max(at, 0), ids.length - 1)]);
  });
  const { documents } = open.state;
  const last = useSettings.getState().documentId ?? '';
  useWorkbench.setState({ open, contents: open.state, documentId: undefined });
  goToDocument(documents.has(last) ? last : documents.keys().next().value);
  changeSettings({ projectId: open.id });
}

export interface NewProjectOptions {
  /** A project of this id that is already there is erased first. */
  id?: string;
  /** Whether to switch to it. The default is true. */
  open?: boolean;
}

export async function addProject(
  name: string,
  records: readonly DocumentRecord[],
  { id, open = true }: NewProjectOptions = {},
): Promise<void> {
  const documents = await documentsOf(records);
  const workspace = await getWorkspace();
  if (id !== undefined && workspace.state.projects.some((project) => project.id === id))
    await workspace.eraseProject(id);
  const project = await workspace.createProject(name, id);
  project.dispatch(addDocuments(project.state, documents), { step: 'none' });
  if (open || project.id === wantedId) await switchProject(project.id);
  await project.flush();
}

/** Adds documents to the open project as one step, and opens the first. */
export async function importRecords(records: readonly DocumentRecord[]): Promise<void> {
  add(await documentsOf(records));
}

function documentsOf(records: readonly DocumentRecord[]): Promise<Document[]> {
  return mapInSlices(records, (record) => fromRecord(record, 0));
}

function add(documents: readonly Document[]): void {
  dispatch(addDocuments(useWorkbench.getState().contents, documents));
  if (documents.length > 0) openDocument(documents[0].id);
}

/** Opens a text as a new document, or the document that already has this very text and name. */
export function addText(text: string, name?: string): void {
  checkLimit('documentCharacters', text.length);
  const { contents } = useWorkbench.getState();
  const same = [...contents.documents.values()].find((other) => other.name === name && other.text === text);
  if (same) openDocument(same.id);
  else add([fromRecord({ id: nameFor(name ?? text, contents), text }, 0)]);
}

/** The open project's documents. With `suggestions`, undecided mentions carry the model's link, marked as such. */
export function exportRecords({ suggestions }: { suggestions: boolean }): DocumentRecord[] {
  const { contents } = useWorkbench.getState();
  return Array.from(contents.documents.values(), (document) =>
    toRecord(document, suggestions ? contents.suggestions.get(document.id) : undefined),
  );
}
