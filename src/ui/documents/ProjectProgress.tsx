import { type ReactElement, useMemo } from 'react';
import { projectProgress } from '../../workspace/progress.ts';
import { Button } from '../components/Button.tsx';
import { linkProject, useProjectRun } from '../linking/whole-project.ts';
import { useWorkbench } from '../state/store.ts';

/** "12 of 5,000". */
export function share(part: number, whole: number): string {
  return `${part.toLocaleString('en')} of ${whole.toLocaleString('en')}`;
}

/** Starts, shows and stops the linking of every document. */
export function ProjectRun(): ReactElement {
  const run = useProjectRun((state) => state.run);
  return (
    <div className="project-run">
      {run && (
        <label className="spacer">
          Linking: {share(run.done, run.total)}
          <progress value={run.done} max={run.total} />
        </label>
      )}
      <Button
        icon={run ? undefined : 'link'}
        className={run ? '' : 'spacer'}
        onClick={run?.cancel ?? linkProject}
      >
        {run ? 'Cancel' : 'Link all documents'}
      </Button>
    </div>
  );
}

export function ProjectProgress(): ReactElement {
  const documents = useWorkbench(({ contents }) => contents.documents);
  const { mentions, decided, finished } = useMemo(() => projectProgress(documents.values()), [documents]);
  return (
    <div className="project-progress">
      <label>
        {share(finished, documents.size)} finished
        <progress value={finished} max={documents.size} />
      </label>
      <p>{share(decided, mentions)} mentions decided</p>
      <ProjectRun />
    </div>
  );
}
