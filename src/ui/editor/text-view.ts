import { standardKeymap } from '@codemirror/commands';
import {
  Annotation,
  type ChangeSpec,
  Compartment,
  EditorState,
  type Extension,
  type TransactionSpec,
} from '@codemirror/state';
import { EditorView, keymap, type ViewUpdate } from '@codemirror/view';
import { describeLimit, LIMITS } from '../../limits.ts';
import { editAction } from '../../workspace/action.ts';
import type { Document } from '../../workspace/model.ts';
import { differenceOf, type Splice } from '../../workspace/splice.ts';
import { toast } from '../components/toast.ts';
import { typed } from '../linking/live.ts';
import { useHighlightLayers } from '../state/highlights.ts';
import { selectMention } from '../state/navigation.ts';
import { dispatch } from '../state/projects.ts';
import { useSettings } from '../state/settings.ts';
import { currentDocument, selectedMention, useWorkbench, type WorkbenchState } from '../state/store.ts';
import { glosses } from './glosses.ts';
import { handles } from './handles.ts';
import { keepLineEnds } from './line-ends.ts';
import { painters, repaint } from './paint.ts';
import { mentionsAt, pointer } from './pointer.ts';

/** Typing with no longer pause than this is one step to undo. */
const JOIN_MS = 1000;
const PAINTED = ['contents', 'selectedId', 'hoveredId', 'linked', 'changed', 'editing', 'selection'] as const;

const fromStore = Annotation.define<true>();
const mode = new Compartment();

function modeFor(editing: boolean): Extension {
  // The text keeps its cursor while keys decide, so that words can be selected by keyboard.
  const attributes = { inputmode: editing ? 'text' : 'none', 'data-typing': String(editing) };
  const ours = editing ? ['Enter'] : ['Enter', 'Backspace', 'Delete'];
  return [
    EditorState.readOnly.of(!editing),
    EditorView.contentAttributes.of(attributes),
    keymap.of(standardKeymap.filter(({ key = '' }) => !ours.includes(key))),
  ];
}

const withinLimit = EditorState.changeFilter.of(({ newDoc }) => {
  const fits = newDoc.length <= LIMITS.documentCharacters.most;
  if (!fits) toast(describeLimit('documentCharacters'), { tone: 'error' });
  return fits;
});

/** One document in CodeMirror. The store owns the text and its history; this shows it and reports typing. */
export class TextView {
  readonly view: EditorView;
  private readonly documentId: string;
  private readonly subscriptions: (() => void)[];
  /** The store's text and state as the editor last showed them. */
  private text: string;
  private shown = useWorkbench.getState();
  private typedAt = 0;
  private isQueued = false;
  /** Read when the editor has just measured, since at other times it would force a layout. */
  private height = 0;

  constructor(parent: HTMLElement, document: Document) {
    this.documentId = document.id;
    this.text = document.text;
    const start = selectedMention()?.start ?? 0;
    this.view = new EditorView({
      parent,
      doc: document.text,
      selection: { anchor: start },
      scrollTo: EditorView.scrollIntoView(start, { y: 'nearest', yMargin: 120 }),
      extensions: [
        keepLineEnds,
        painters,
        glosses,
        handles,
        pointer,
        withinLimit,
        mode.of(modeFor(this.shown.editing)),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'Document text', tabindex: '0' }),
        EditorView.domEventHandlers({ beforeinput: (_, view) => view.state.readOnly }),
        EditorView.updateListener.of((update) => this.tellStore(update)),
      ],
    });
    this.subscriptions = [
      useWorkbench.subscribe((now, old) => PAINTED.some((key) => now[key] !== old[key]) && this.queue()),
      useSettings.subscribe(() => this.queue()),
      useHighlightLayers.subscribe(() => this.queue()),
    ];
  }

  destroy(): void {
    for (const unsubscribe of this.subscriptions) unsubscribe();
    this.isQueued = false;
    this.view.destroy();
  }

  /** A command changes the store several times over, and the editor follows once. */
  private queue(): void {
    if (this.isQueued) return;
    this.isQueued = true;
    queueMicrotask(() => this.isQueued && this.followStore());
  }

  private followStore(): void {
    this.isQueued = false;
    const [old, now] = [this.shown, useWorkbench.getState()];
    const document = currentDocument(now);
    if (document?.id !== this.documentId) return;
    this.shown = now;
    const splice = differenceOf(this.text, document.text);
    this.text = document.text;
    const changes: ChangeSpec | undefined = splice && {
      from: splice.start,
      to: splice.end,
      insert: splice.insert,
    };
    this.view.dispatch(
      { changes, effects: repaint.of(null), annotations: fromStore.of(true) },
      { effects: now.editing === old.editing ? [] : mode.reconfigure(modeFor(now.editing)) },
      { ...this.cursorFor(old, now, splice), sequential: true },
    );
    if (now.editing && !old.editing) this.view.focus();
  }

  /** The cursor follows an undone edit or the selected mention, unless it is what selected it. */
  private cursorFor(old: WorkbenchState, now: WorkbenchState, splice: Splice | undefined): TransactionSpec {
    if (splice && now.editing)
      return { selection: { anchor: splice.start + splice.insert.length }, scrollIntoView: true };
    const { head, empty } = this.view.state.selection.main;
    const mention = selectedMention(now);
    const wasMarked = !empty && !now.selection;
    if (!mention || (now.selectedId === old.selectedId && !wasMarked)) return {};
    if (!splice && empty && mention.start <= head && head <= mention.end) return {};
    // What follows a mention is needed to decide it, too.
    const yMargin = this.height * 0.3;
    const effects = EditorView.scrollIntoView(mention.start, { y: 'nearest', yMargin });
    return { selection: { anchor: wasMarked ? mention.end : mention.start }, effects };
  }

  private tellStore(update: ViewUpdate): void {
    const document = currentDocument();
    if (document?.id !== this.documentId) return;
    const isOurs = update.transactions.some((transaction) => transaction.annotation(fromStore));
    if (update.docChanged && !isOurs) this.tellTyping(update, document);
    const { from, to, head, empty } = update.state.selection.main;
    if (update.selectionSet && !(empty && !useWorkbench.getState().selection)) {
      useWorkbench.setState({ selection: empty ? undefined : { start: from, end: to } });
    }
    const isByKey = update.transactions.some(
      (t) => t.isUserEvent('select') && !t.isUserEvent('select.pointer'),
    );
    if (isByKey && empty) selectUnderCursor(head);

    if (update.geometryChanged && update.transactions.length === 0)
      this.height = update.view.scrollDOM.clientHeight;
    tellVisible(update.view);
  }

  private tellTyping({ changes }: ViewUpdate, document: Document): void {
    const splices: Splice[] = [];
    changes.iterChanges((start, end, _from, _to, inserted) =>
      splices.push({ start, end, insert: inserted.toString() }),
    );
    const step = performance.now() - this.typedAt < JOIN_MS ? 'join' : 'new';
    this.typedAt = performance.now();
    typed.add(document, splices);
    dispatch(editAction('Edit the text', document, { splices }), { step });
    this.text = currentDocument()?.text ?? '';
  }
}

function selectUnderCursor(offset: number): void {
  const ids = mentionsAt(offset);
  if (ids.length > 0 && !ids.includes(useWorkbench.getState().selectedId ?? '')) selectMention(ids[0]);
}

function tellVisible({ visibleRanges }: EditorView): void {
  const [start, end] = [visibleRanges.at(0)?.from ?? 0, visibleRanges.at(-1)?.to ?? 0];
  const { visible } = useWorkbench.getState();
  if (visible?.start !== start || visible.end !== end) useWorkbench.setState({ visible: { start, end } });
}
