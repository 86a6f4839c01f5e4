import type { ReactElement } from 'react';
import { annotatorsOf } from '../../workspace/teams-merge.ts';
import { EmptyState } from '../components/EmptyState.tsx';
import { useProject, useWorkbench } from '../state/store.ts';
import { AgreementCard } from './AgreementCard.tsx';
import { MergeCard } from './MergeCard.tsx';
import { SettleCard } from './SettleCard.tsx';
import { SplitCard } from './SplitCard.tsx';
import './teams.css';

export default function TeamsView(): ReactElement {
  const project = useProject();
  const contents = useWorkbench((state) => state.contents);
  const annotators = annotatorsOf(contents);
  return (
    <div className="page teams" key={project?.id}>
      <div>
        <h1>Teams</h1>
        <p className="muted">
          Share out {project?.name} as files, merge what comes back, and settle the differences. No server is
          involved.
        </p>
      </div>
      {contents.documents.size === 0 ? (
        <EmptyState title="This project has no documents">
          <p>Import or paste the texts that the team is to annotate, then come back to share them out.</p>
        </EmptyState>
      ) : (
        <div className="team-steps">
          <SplitCard contents={contents} projectName={project?.name ?? ''} />
          <MergeCard contents={contents} annotators={annotators} />
        </div>
      )}
      {annotators.length > 0 && (
        <>
          <AgreementCard contents={contents} />
          <SettleCard contents={contents} />
        </>
      )}
    </div>
  );
}
