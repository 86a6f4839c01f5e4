import { type ReactElement, useMemo } from 'react';
import { outOf } from '../../text/wording.ts';
import { projectProgress } from '../../workspace/progress.ts';
import { ProjectRun } from '../linking/ProjectRun.tsx';
import { useWorkbench } from '../state/store.ts';

export function ProjectProgress(): ReactElement {
  const documents = useWorkbench(({ contents }) => contents.documents);
  const { mentions, decided, finished } = useMemo(() => projectProgress(documents.values()), [documents]);
  return (
    <div className="project-progress">
      <label>
        {outOf(finished, documents.size)} finished
        <progress value={finished} max={documents.size} />
      </label>
      <p>{outOf(decided, mentions)} mentions decided</p>
      <ProjectRun />
    </div>
  );
}
