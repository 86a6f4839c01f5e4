import { type Span, sameSpan } from '../../text/span.ts';
import { isRejected, isUndecided, type Mention } from '../../workspace/model.ts';
import { changeSettings } from './settings.ts';
import { currentDocument, useWorkbench, type View } from './store.ts';

export function showView(view: View): void {
  useWorkbench.setState({ view, browsing: false, editing: false });
}

/** The text scrolls to the selected mention. */
export function selectMention(selectedId: string | undefined): void {
  useWorkbench.setState({ selectedId });
}

export function hoverMention(hoveredId: string | undefined): void {
  if (hoveredId !== useWorkbench.getState().hoveredId) useWorkbench.setState({ hoveredId });
}

/** Props for an element that stands for a mention, so that pointing at it lights the mention up. */
export function hovering(id: string): { onPointerMove(): void; onPointerLeave(): void } {
  return { onPointerMove: () => hoverMention(id), onPointerLeave: () => hoverMention(undefined) };
}

/** Makes a document the open one, in whatever view, and selects the mention at a span or the first undecided. */
export function goToDocument(documentId: string | undefined, at?: Span): void {
  const state = useWorkbench.getState();
  const mentions = currentDocument({ ...state, documentId })?.mentions ?? [];
  const selected = at
    ? (mentions.find((mention) => sameSpan(mention, at)) ?? mentions.find(({ end }) => end > at.start))
    : (mentions.find(isUndecided) ?? mentions.find((mention) => !isRejected(mention)));
  if (documentId === state.documentId) {
    selectMention(selected?.id);
    return;
  }
  const fresh = {
    linked: new Map(),
    changed: new Map(),
    hoveredId: undefined,
    decidedId: undefined,
    visible: undefined,
    selection: undefined,
    editing: false,
  };
  useWorkbench.setState({ ...fresh, documentId, selectedId: selected?.id });
  changeSettings({ documentId });
}

/** Shows a document's text, at a span (UTF-16) if one is given. */
export function openDocument(documentId: string, at?: Span): void {
  goToDocument(documentId, at);
  showView('annotate');
}

/** Selects the next (or, with -1, the previous) mention that passes a test, going round the ends. */
export function stepMention(
  direction: 1 | -1,
  test = (mention: Mention): boolean => !isRejected(mention),
): boolean {
  const mentions = currentDocument()?.mentions ?? [];
  const { selectedId } = useWorkbench.getState();
  const at = mentions.findIndex(({ id }) => id === selectedId);
  const from = at < 0 && direction < 0 ? 0 : at;
  for (let step = 1; step <= mentions.length; step++) {
    const mention = mentions[(from + direction * step + mentions.length) % mentions.length];
    if (!test(mention)) continue;
    selectMention(mention.id);
    return true;
  }
  return false;
}

/** An order in which to go through mentions: a document's, or a review queue's. */
export interface Walk {
  step(direction: 1 | -1): void;
  /** Goes on to the next mention that awaits a decision. */
  advance(): void;
}
