import type { ReactElement } from 'react';
import { describePlace, describeProblem, type Problem } from '../../formats/problem.ts';
import { counted } from '../../text/wording.ts';
import { Button } from '../components/Button.tsx';
import { download } from '../components/download.ts';

const SHOWN = 50;
/** Messages name the command line's flag for a setting, which here is a field above. */
const FLAG = / \(--[\w-]+\)/;

export function Problems({ problems }: { problems: readonly Problem[] }): ReactElement {
  const errors = problems.filter(({ severity }) => severity === 'error');
  const warnings = problems.filter(({ severity }) => severity === 'warning');
  const counts = [
    errors.length > 0 && counted(errors.length, 'error'),
    warnings.length > 0 && counted(warnings.length, 'warning'),
  ];
  const lines = [...errors, ...warnings]
    .slice(0, SHOWN)
    .map((problem, position) => ({ ...problem, position }));
  const save = (): void =>
    download('import-problems.txt', new Blob(problems.map((problem) => `${describeProblem(problem)}\n`)));
  return (
    <details className="problems" open>
      <summary>{counts.filter(Boolean).join(' and ')}</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a list that scrolls must be reachable by keyboard. */}
      <ul aria-label="Problems" tabIndex={0}>
        {lines.map((problem) => (
          <li key={problem.position}>
            <span className={problem.severity === 'error' ? 'badge bad' : 'badge warn'}>
              {problem.severity}
            </span>
            <span>
              <strong>{describePlace(problem)}:</strong> {problem.message.replace(FLAG, '')}
            </span>
          </li>
        ))}
      </ul>
      {problems.length > SHOWN && (
        <Button icon="download" onClick={save}>
          Save the whole list
        </Button>
      )}
    </details>
  );
}
