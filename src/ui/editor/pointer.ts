import { EditorView } from '@codemirror/view';
import { isRejected } from '../../workspace/model.ts';
import { markSelection } from '../state/marks.ts';
import { hoverMention, selectMention } from '../state/navigation.ts';
import { currentDocument, useWorkbench } from '../state/store.ts';

/** A longer selection is more likely meant for copying, and is marked only on request. */
const LONGEST_NAME = 120;

function mentionUnder({ target }: Event): string | undefined {
  return (target as Element).closest<HTMLElement>('[data-mention]')?.dataset.mention;
}

/** The ids of the mentions at an offset, the shortest first. */
export function mentionsAt(offset: number): string[] {
  return (currentDocument()?.mentions ?? [])
    .filter((mention) => mention.start <= offset && offset <= mention.end && !isRejected(mention))
    .sort((a, b) => a.end - a.start - (b.end - b.start))
    .map(({ id }) => id);
}

/** Clicking again goes through the mentions that overlap there. */
function selectAt(view: EditorView, clicked: string): void {
  const ids = mentionsAt(view.state.selection.main.head);
  const at = ids.includes(clicked) ? ids.indexOf(useWorkbench.getState().selectedId ?? '') : -1;
  selectMention(at < 0 ? clicked : ids[(at + 1) % ids.length]);
}

export const pointer = EditorView.domEventHandlers({
  mousedown(down, view) {
    const clicked = mentionUnder(down);
    const release = (up: MouseEvent): void => {
      const { selection, editing } = useWorkbench.getState();
      if (editing) return;
      if (!selection) {
        if (clicked) selectAt(view, clicked);
      } else if (selection.end - selection.start <= LONGEST_NAME && !(clicked && down.detail > 1)) {
        markSelection(up.altKey);
      }
    };
    // On the window, since a drag may end outside the text.
    if (down.button === 0) addEventListener('mouseup', release, { once: true });
  },
  mouseover: (event) => hoverMention(mentionUnder(event)),
  mouseleave: () => hoverMention(undefined),
});
