import { type ReactElement, useMemo } from 'react';
import { outOf } from '../../text/wording.ts';
import { projectProgress } from '../../workspace/progress.ts';
import { Button } from '../components/Button.tsx';
import { linkProject, useProjectRun } from '../linking/whole-project.ts';
import { useWorkbench } from '../state/store.ts';

/** Starts, shows and stops the linking of every document. */
export function ProjectRun(): ReactElement {
  const run = useProjectRun((state) => state.run);
  return (
    <div className="project-run">
      {run && (
        <label className="spacer">
          Linking: {outOf(run.done, run.total)}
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
        {outOf(finished, documents.size)} finished
        <progress value={finished} max={documents.size} />
      </label>
      <p>{outOf(decided, mentions)} mentions decided</p>
      <ProjectRun />
    </div>
  );
}
