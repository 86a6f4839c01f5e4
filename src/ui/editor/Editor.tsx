import { type ReactElement, useLayoutEffect, useRef } from 'react';
import { useSettings } from '../state/settings.ts';
import { currentDocument, useWorkbench } from '../state/store.ts';
import { TextView } from './text-view.ts';
import './editor.css';

export function focusText(): void {
  document.querySelector<HTMLElement>('.editor .cm-content')?.focus({ preventScroll: true });
}

export function Editor(): ReactElement {
  const parent = useRef<HTMLDivElement>(null);
  const hadFocus = useRef(false);
  const documentId = useWorkbench((state) => state.documentId);
  const editing = useWorkbench((state) => state.editing);
  const titles = useSettings((settings) => settings.titles);
  useLayoutEffect(() => {
    const document = currentDocument({ ...useWorkbench.getState(), documentId });
    if (!parent.current || !document) return;
    const text = new TextView(parent.current, document);
    if (hadFocus.current) text.view.focus();
    return () => {
      hadFocus.current = text.view.hasFocus;
      text.destroy();
    };
  }, [documentId]);
  return <div ref={parent} className={`editor ${editing ? 'editing' : ''} ${titles ? 'glossed' : ''}`} />;
}
