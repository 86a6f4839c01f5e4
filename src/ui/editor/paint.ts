import { type Range, StateEffect } from '@codemirror/state';
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
  WidgetType,
} from '@codemirror/view';
import { fold } from '../../text/fold.ts';
import type { Span } from '../../text/span.ts';
import type { Place } from '../../workspace/decide.ts';
import { isRejected, surfaceOf } from '../../workspace/model.ts';
import { useHighlightLayers } from '../state/highlights.ts';
import { type MentionState, shownAnswer, stateOf } from '../state/mention-state.ts';
import { useSettings } from '../state/settings.ts';
import { currentDocument, useWorkbench } from '../state/store.ts';

/** Says that something painted on the text has changed in the store. */
export const repaint = StateEffect.define<null>();

/** Follows a mention with its link's title. The style sheet draws it, so that it is no part of the text. */
class Tag extends WidgetType {
  private readonly data: { mention: string; state: MentionState; title: string };

  constructor(mention: string, state: MentionState, title: string) {
    super();
    this.data = { mention, state, title };
  }

  override eq({ data }: Tag): boolean {
    return (
      data.mention === this.data.mention && data.state === this.data.state && data.title === this.data.title
    );
  }

  override toDOM(): HTMLElement {
    const tag = document.createElement('span');
    tag.className = 'mention-tag';
    tag.ariaHidden = 'true';
    Object.assign(tag.dataset, this.data);
    return tag;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

function mentionDecorations(place: Place): Range<Decoration>[] {
  const { selectedId, hoveredId, changed, editing } = useWorkbench.getState();
  const { titles, blind } = useSettings.getState();
  const { id, start, end, note } = place.mention;
  const state = stateOf(place);
  const answer = shownAnswer(place);
  const flags = {
    selected: id === selectedId,
    hovered: id === hoveredId,
    changed: changed.has(id) && !blind,
    noted: !!note,
  };
  const classes = Object.entries(flags).flatMap(([name, isOn]) => (isOn ? [name] : []));
  const attributes = {
    'data-mention': id,
    'data-state': state,
    ...(answer && { 'data-title': answer.title }),
  };
  const mark = Decoration.mark({ class: ['mention', ...classes].join(' '), attributes }).range(start, end);
  if (editing || !titles || answer === undefined) return [mark];
  const title = answer?.title ?? 'NIL';
  if (fold(title) === fold(surfaceOf(place.document, place.mention))) return [mark];
  return [mark, Decoration.widget({ widget: new Tag(id, state, title), side: 1 }).range(end)];
}

function isVisible(view: EditorView, { start, end }: Span): boolean {
  return (
    start < end &&
    end <= view.state.doc.length &&
    view.visibleRanges.some(({ from, to }) => start <= to && end >= from)
  );
}

function paintMentions(view: EditorView): Range<Decoration>[] {
  const document = currentDocument();
  if (!document) return [];
  return document.mentions
    .filter((mention) => isVisible(view, mention) && !isRejected(mention))
    .flatMap((mention) => mentionDecorations({ document, mention }));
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
      update({ docChanged, changes, viewportChanged, transactions }: ViewUpdate): void {
        const isAsked = transactions.some(({ effects }) => effects.some((effect) => effect.is(repaint)));
        // The store hears of typing only after the editor does, and then asks for a repaint.
        if (docChanged && !isAsked) this.decorations = this.decorations.map(changes);
        else if (isAsked || viewportChanged) this.decorations = Decoration.set(paint(view), true);
      },
    }),
    { decorations: ({ decorations }) => decorations },
  );
}

/** The first nests inside the second, so a highlight never splits a mention. */
export const painters = [painter(paintHighlights), painter(paintMentions)];
