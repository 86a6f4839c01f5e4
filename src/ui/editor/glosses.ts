import { type EditorView, type LayerMarker, layer } from '@codemirror/view';
import { fold } from '../../text/fold.ts';
import { percent } from '../../text/wording.ts';
import type { Place } from '../../workspace/decide.ts';
import { surfaceOf } from '../../workspace/model.ts';
import { shownSuggestion } from '../state/decisions.ts';
import { shownAnswer, stateOf, titleOf } from '../state/mention-state.ts';
import { useSettings } from '../state/settings.ts';
import { useWorkbench } from '../state/store.ts';
import { asksForRepaint, cornerAt, placesInView } from './paint.ts';

/** Pixels between a gloss and the next on its line. */
const GAP = 8;
const DOUBTFUL = 0.7;

interface Look {
  title: string;
  state: string;
  /** The hovered mention's gloss is shown whole, over its neighbours. */
  isWhole: boolean;
  left: number;
  top: number;
  room: number;
}

/** A link's title under its mention. It lies in a layer of its own, so a new link never moves the text. */
class Gloss implements LayerMarker {
  readonly look: Look;

  constructor(look: Look) {
    this.look = look;
  }

  eq(other: Gloss): boolean {
    return JSON.stringify(other.look) === JSON.stringify(this.look);
  }

  draw(): HTMLElement {
    const element = document.createElement('div');
    this.update(element);
    return element;
  }

  update(element: HTMLElement): boolean {
    const { title, state, isWhole, left, top, room } = this.look;
    element.className = isWhole ? 'gloss whole' : 'gloss';
    element.dataset.state = state;
    element.textContent = title;
    element.style.cssText = `left: ${left}px; top: ${top}px; max-width: ${room}px`;
    return true;
  }
}

/** A doubtful suggestion says so. Otherwise there is nothing where the words are the title already. */
function glossOf(place: Place): string | undefined {
  const answer = shownAnswer(place);
  if (answer === undefined) return undefined;
  const title = titleOf(answer);
  const suggestion = place.mention.decision ? undefined : shownSuggestion(place);
  if (suggestion && !suggestion.remembered && suggestion.probability < DOUBTFUL)
    return `${percent(suggestion.probability)} ${title}`;
  return fold(title) === fold(surfaceOf(place.document, place.mention)) ? undefined : title;
}

function markers(view: EditorView): Gloss[] {
  if (!useSettings.getState().titles) return [];
  const { hoveredId } = useWorkbench.getState();
  const width = view.scrollDOM.clientWidth;
  const looks: Look[] = [];
  for (const place of placesInView(view)) {
    const { mention } = place;
    const title = glossOf(place);
    const first = title && cornerAt(view, mention, 'start');
    if (!first) continue;
    // Right-to-left words end on the left.
    const last = cornerAt(view, mention, 'end');
    const left = Math.min(first.left, last?.top === first.top ? last.left : Infinity);
    const isWhole = mention.id === hoveredId;
    looks.push({ title, state: stateOf(place), isWhole, left, top: first.bottom, room: width - left - GAP });
  }
  looks.sort((a, b) => a.top - b.top || a.left - b.left);
  return looks.map((look, i) => {
    const next = looks.at(i + 1);
    if (look.isWhole || next?.top !== look.top) return new Gloss(look);
    return new Gloss({ ...look, room: Math.max(0, next.left - look.left - GAP) });
  });
}

export const glosses = layer({
  above: true,
  class: 'glosses',
  markers,
  update: (update) => asksForRepaint(update) || update.viewportChanged,
});
