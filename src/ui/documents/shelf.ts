import { create } from 'zustand';
import { remember } from '../../maps.ts';
import type { Document } from '../../workspace/model.ts';
import { progressOf, type Status, statusOf } from '../../workspace/progress.ts';
import { toast } from '../components/toast.ts';
import { openDocument } from '../state/navigation.ts';
import { useWorkbench } from '../state/store.ts';

export type Filter = Status | 'all' | 'unsure';

/** What narrows the list of documents, and with it the keys that go from one to the next. */
export interface Shelf {
  query: string;
  filter: Filter;
}

export const WHOLE_SHELF: Shelf = { query: '', filter: 'all' };

export const useShelf = create<Shelf>()(() => WHOLE_SHELF);

useWorkbench.subscribe((now, old) => now.open !== old.open && useShelf.setState(WHOLE_SHELF));

/** Kept for the present query, so that a decision does not search the whole project again. */
let found = { query: '', pattern: /(?:)/, answers: new WeakMap<Document, boolean>() };

function contains(document: Document, query: string): boolean {
  if (query !== found.query) {
    const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '\\s+'), 'i');
    found = { query, pattern, answers: new WeakMap() };
  }
  const { pattern, answers } = found;
  return remember(answers, document, () => pattern.test(document.name) || pattern.test(document.text));
}

export function isOnShelf(document: Document, { query, filter }: Shelf): boolean {
  if (
    filter === 'unsure'
      ? progressOf(document).unsure === 0
      : filter !== 'all' && statusOf(document) !== filter
  ) {
    return false;
  }
  return !query.trim() || contains(document, query.trim());
}

/** The next (or, with -1, the previous) listed document that passes a test, going round the ends. */
function neighbour(direction: 1 | -1, test = (_: Document): boolean => true): Document | undefined {
  const { contents, documentId } = useWorkbench.getState();
  const all = [...contents.documents.values()];
  if (direction < 0) all.reverse();
  const at = all.findIndex(({ id }) => id === documentId);
  const others = [...all.slice(at + 1), ...all.slice(0, Math.max(0, at))];
  return others.find((document) => test(document) && isOnShelf(document, useShelf.getState()));
}

export function nextUnfinished(): Document | undefined {
  return neighbour(1, ({ finished }) => !finished);
}

export function turnDocument(direction: 1 | -1): void {
  const next = neighbour(direction);
  if (next) openDocument(next.id);
  else toast('There is no other document in the list.');
}
