import { create } from 'zustand';
import type { LinkedMention } from '../../linker/types.ts';
import type { Span } from '../../text/span.ts';
import type { Place } from '../../workspace/decide.ts';
import type { Document, Mention, Project } from '../../workspace/model.ts';
import type { OpenProject, ProjectState } from '../../workspace/open-project.ts';
import { NOTHING_STORED } from '../../workspace/storage.ts';

export type View =
  'annotate' | 'review' | 'concordance' | 'evaluate' | 'teams' | 'packs' | 'storage' | 'benchmark';

/** What the engine last said of a mention while it was undecided. */
export interface Linked extends Pick<LinkedMention, 'predictions' | 'failed'> {
  surface: string;
}

export interface WorkbenchState {
  projects: readonly Project[];
  /** Takes actions. Undefined while a project loads. */
  open?: OpenProject;
  /** The open project's documents, own entities, suggestions, history and save state. */
  contents: ProjectState;
  view: View;
  documentId?: string;
  /** Ids of mentions of the open document. */
  selectedId?: string;
  hoveredId?: string;
  /** The mention of the open document that was last decided by itself. */
  decidedId?: string;
  /** The open document's predictions, by mention id. */
  linked: ReadonlyMap<string, Linked>;
  /** The mentions whose suggestion the last decision changed, each with the title that it had. */
  changed: ReadonlyMap<string, string>;
  /** Keys type into the text, and do not decide. */
  editing: boolean;
  /** On a narrow screen, whether the list of documents covers the text. */
  browsing: boolean;
  /** The part of the open document that is on the screen, and the words selected in it. */
  visible?: Span;
  selection?: Span;
}

export const useWorkbench = create<WorkbenchState>()(() => ({
  projects: [],
  contents: { ...NOTHING_STORED, suggestions: new Map(), save: { status: 'saved' }, conflicts: [] },
  view: 'annotate',
  linked: new Map(),
  changed: new Map(),
  editing: false,
  browsing: false,
}));

export function currentProject(
  { projects, open }: WorkbenchState = useWorkbench.getState(),
): Project | undefined {
  return projects.find(({ id }) => id === open?.id);
}

export function currentDocument(
  { contents, documentId }: WorkbenchState = useWorkbench.getState(),
): Document | undefined {
  return documentId === undefined ? undefined : contents.documents.get(documentId);
}

export function selectedMention(state: WorkbenchState = useWorkbench.getState()): Mention | undefined {
  return currentDocument(state)?.mentions.find(({ id }) => id === state.selectedId);
}

export function selectedPlace(): Place | undefined {
  const [document, mention] = [currentDocument(), selectedMention()];
  return document && mention && { document, mention };
}

/** A mention as it is now, if it is still there. */
export function latest(place: Place): Place | undefined {
  const document = useWorkbench.getState().contents.documents.get(place.document.id);
  if (document === place.document) return place;
  const mention = document?.mentions.find(({ id }) => id === place.mention.id);
  return document && mention && { document, mention };
}

export const useProject = (): Project | undefined => useWorkbench(currentProject);
export const useDocument = (): Document | undefined => useWorkbench(currentDocument);
export const useSelectedMention = (): Mention | undefined => useWorkbench(selectedMention);
