import { type EditorView, type LayerMarker, layer } from '@codemirror/view';
import type { Span } from '../../text/span.ts';
import { isRejected } from '../../workspace/model.ts';
import { type Edge, snapSelection } from '../../workspace/snap.ts';
import { useHighlightLayers } from '../state/highlights.ts';
import { resizeSelected } from '../state/marks.ts';
import { selectedPlace, useWorkbench } from '../state/store.ts';
import { asksForRepaint, cornerAt } from './paint.ts';

/** A handle sits above its line, so the pointer aims this many pixels below itself. */
const AIM = 14;

/** Shows the span while its edge is dragged, and changes the mention when it is let go. */
function drag(view: EditorView, edge: Edge, down: PointerEvent): void {
  const place = selectedPlace();
  if (!place) return;
  down.preventDefault();
  const { start, end } = place.mention;
  let span: Span = { start, end };
  const controller = new AbortController();
  const { signal } = controller;
  const move = ({ clientX: x, clientY, altKey }: PointerEvent): void => {
    const at = view.posAtCoords({ x, y: clientY + AIM }, false);
    const snapped = snapSelection(place.document.text, { start, end, [edge]: at }, altKey);
    if (snapped) span = { start, end, [edge]: snapped[edge] };
    useHighlightLayers.setState({ resizing: [{ ...span, className: 'resizing' }] });
  };
  const release = ({ type }: PointerEvent): void => {
    controller.abort();
    useHighlightLayers.setState({ resizing: [] });
    if (type === 'pointerup' && span.start < span.end) resizeSelected(span);
  };
  addEventListener('pointermove', move, { signal });
  addEventListener('pointerup', release, { signal });
  addEventListener('pointercancel', release, { signal });
}

class Handle implements LayerMarker {
  constructor(
    readonly edge: Edge,
    readonly left: number,
    readonly top: number,
  ) {}

  eq(other: Handle): boolean {
    return other.edge === this.edge && other.left === this.left && other.top === this.top;
  }

  draw(): HTMLElement {
    const element = document.createElement('div');
    element.className = 'handle';
    element.title = `Drag to move the ${this.edge}`;
    element.dataset.edge = this.edge;
    element.style.cssText = `left: ${this.left}px; top: ${this.top}px`;
    return element;
  }
}

function markers(view: EditorView): Handle[] {
  const mention = selectedPlace()?.mention;
  if (!mention || isRejected(mention) || useWorkbench.getState().editing) return [];
  return (['start', 'end'] as const).flatMap((edge) => {
    const corner = cornerAt(view, mention, edge);
    return corner ? new Handle(edge, corner.left, corner.top) : [];
  });
}

/** The knobs by which the selected mention's edges are dragged. */
export const handles = layer({
  above: true,
  markers,
  update: (update) => asksForRepaint(update) || update.viewportChanged,
  mount(element, view) {
    element.onpointerdown = (down) => drag(view, (down.target as HTMLElement).dataset.edge as Edge, down);
  },
});
