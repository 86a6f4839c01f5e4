import { type Range, StateEffect } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view';
import type { Span } from '../../text/span.ts';
import type { Place } from '../../workspace/decide.ts';
import { isRejected } from '../../workspace/model.ts';
import type { Edge } from '../../workspace/snap.ts';
import { classNames } from '../components/class-names.ts';
import { useHighlightLayers } from '../state/highlights.ts';
import { shownAnswer, stateOf } from '../state/mention-state.ts';
import { useSettings } from '../state/settings.ts';
import { currentDocument, useWorkbench } from '../state/store.ts';

/** Says that something painted on the text has changed in the store. */
export const repaint = StateEffect.define<null>();

export function asksForRepaint({ transactions }: ViewUpdate): boolean {
  return transactions.some(({ effects }) => effects.some((effect) => effect.is(repaint)));
}

function markOf(place: Place): Range<Decoration> {
  const { selectedId, hoveredId, changed } = useWorkbench.getState();
  const { blind } = useSettings.getState();
  const { id, start, end, note } = place.mention;
  const state = stateOf(place);
  const answer = shownAnswer(place);
  const flags = {
    mention: true,
    selected: id === selectedId,
    hovered: id === hoveredId,
    changed: changed.has(id) && !blind,
    noted: !!note,
  };

  const attributes = {
    'data-mention': id,
    'data-state': state,
    ...(answer && { 'data-title': answer.title }),
  };
  return Decoration.mark({ class: classNames(flags), attributes }).range(start, end);
}

function isVisible(view: EditorView, { start, end }: Span): boolean {
  return (
    start < end &&
    end <= view.state.doc.length &&
    view.visibleRanges.some(({ from, to }) => start <= to && end >= from)
  );
}

export function placesInView(view: EditorView): Place[] {
  const document = currentDocument();
  if (!document) return [];
  return document.mentions
    .filter((mention) => isVisible(view, mention) && !isRejected(mention))
    .map((mention) => ({ document, mention }));
}

/** Where an edge of a span is drawn, in the pixels of the editor's layers. */
export function cornerAt(
  view: EditorView,
  span: Span,
  edge: Edge,
): { left: number; top: number; bottom: number } | undefined {
  const at = isVisible(view, span) && view.coordsAtPos(span[edge], edge === 'start' ? 1 : -1);
  if (!at) return undefined;
  const frame = view.scrollDOM.getBoundingClientRect();
  const shift = view.scrollDOM.scrollTop - frame.top;
  return {
    left: Math.round(at.left - frame.left),
    top: Math.round(at.top + shift),
    bottom: Math.round(at.bottom + shift),
  };
}

function paintHighlights(view: EditorView): Range<Decoration>[] {
  return Object.values(useHighlightLayers.getState())
    .flat()
    .filter((highlight) => isVisible(view, highlight))
    .map(({ start, end, className, style }) =>
      Decoration.mark({ class: className, attributes: style ? { style } : undefined }).range(start, end),
    );
}

/** Paints only what is on the screen, so that the length of the text does not matter. */
function painter(
  paint: (view: EditorView) => Range<Decoration>[],
): ViewPlugin<{ decorations: DecorationSet }> {
  return ViewPlugin.define(
    (view) => ({
      decorations: Decoration.set(paint(view), true),
      update(update: ViewUpdate): void {
        const { docChanged, changes, viewportChanged } = update;
        const isAsked = asksForRepaint(update);
        // The store hears of typing only after the editor does, and then asks for a repaint.
        if (docChanged && !isAsked) this.decorations = this.decorations.map(changes);
        else if (isAsked || viewportChanged) this.decorations = Decoration.set(paint(view), true);
      },
    }),
    { decorations: ({ decorations }) => decorations },
  );
}

/** The first nests inside the second, so a highlight never splits a mention. */
export const painters = [painter(paintHighlights), painter((view) => placesInView(view).map(markOf))];
