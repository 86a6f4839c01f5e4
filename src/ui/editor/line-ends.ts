import { EditorSelection, EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from '@codemirror/view';

const returns = new MatchDecorator({ regexp: /\r/g, decoration: Decoration.replace({}) });

const hideReturns = ViewPlugin.define(
  (view) => ({
    decorations: returns.createDeco(view),
    update(update: ViewUpdate): void {
      this.decorations = returns.updateDeco(update, this.decorations);
    },
  }),
  { decorations: ({ decorations }) => decorations },
);

/** Keeps the cursor from resting between the two halves of a CRLF. */
const stepOverReturns = EditorState.transactionFilter.of((transaction) => {
  const { head, empty } = transaction.newSelection.main;
  if (!empty || head === 0 || transaction.newDoc.sliceString(head - 1, head + 1) !== '\r\n')
    return transaction;
  const isOnward = !transaction.docChanged && transaction.startState.selection.main.head === head - 1;
  return [
    transaction,
    { selection: EditorSelection.cursor(isOnward ? head + 1 : head - 1), sequential: true },
  ];
});

/**
 * CodeMirror would turn CRLF into LF and so shift every offset. Here a carriage return stays in
 * the text as an unseen character, and the editor's offsets are the document's.
 */
export const keepLineEnds: Extension = [
  EditorState.lineSeparator.of('\n'),
  hideReturns,
  stepOverReturns,
  EditorView.perLineTextDirection.of(true),
];
