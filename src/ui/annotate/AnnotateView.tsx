import { lazy, type ReactElement } from 'react';
import { EmptyState } from '../components/EmptyState.tsx';
import { PasteBox } from '../documents/PasteBox.tsx';
import { Sidebar } from '../documents/Sidebar.tsx';
import { Editor } from '../editor/Editor.tsx';
import { EXAMPLES_ID } from '../examples/examples.ts';
import { Inspector } from '../inspector/Inspector.tsx';
import { Boundary } from '../shell/Boundary.tsx';
import { useKeys } from '../state/keys.ts';
import { useSettings } from '../state/settings.ts';
import { useWorkbench } from '../state/store.ts';
import './annotate.css';
import { DocumentBar } from './DocumentBar.tsx';
import { DOCUMENT_KEYS, documentWalk } from './document-commands.tsx';
import { LinkingState } from './LinkingState.tsx';
import { NextStep } from './NextStep.tsx';
import { Welcome } from './Welcome.tsx';

const ExplainPanel = lazy(() => import('../explain/ExplainPanel.tsx'));

function Desk(): ReactElement {
  const explaining = useSettings(({ explaining, blind }) => explaining && !blind);
  const isExamples = useWorkbench(({ open }) => open?.id === EXAMPLES_ID);
  useKeys(DOCUMENT_KEYS);
  return (
    <div className={explaining ? 'desk explaining' : 'desk'}>
      <section className="reader" aria-label="Document">
        <DocumentBar />
        <LinkingState />
        <Editor />
        <div className="reader-foot">
          <NextStep />
          {isExamples && !explaining && <Welcome />}
        </div>
      </section>
      <Inspector walk={documentWalk} />
      {explaining && (
        <div className="explain-pane">
          <Boundary fallback={<progress className="waiting" aria-label="Loading" />}>
            <ExplainPanel />
          </Boundary>
        </div>
      )}
    </div>
  );
}

export function AnnotateView(): ReactElement {
  const hasDocument = useWorkbench(({ documentId }) => documentId !== undefined);
  return (
    <div className="annotate">
      <Sidebar />
      {hasDocument ? (
        <Desk />
      ) : (
        <div className="blank-desk">
          <h1 className="visually-hidden">Annotate</h1>
          <EmptyState title="Add a text to link">
            <p>Paste it below, or drop files or a folder anywhere on the page. Nothing leaves this device.</p>
            <PasteBox rows={6} />
          </EmptyState>
        </div>
      )}
    </div>
  );
}
