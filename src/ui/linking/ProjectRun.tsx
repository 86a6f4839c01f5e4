import type { ReactElement } from 'react';
import { outOf } from '../../text/wording.ts';
import { Button } from '../components/Button.tsx';
import { linkProject, useProjectRun } from './whole-project.ts';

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
