import type { ReactElement } from 'react';
import { describeProblem, type Problem } from '../../formats/problem.ts';

const PROBLEMS_SHOWN = 5;

export function ProblemNotice({ problems }: { problems: readonly Problem[] }): ReactElement | false {
  const lines = [...new Set(problems.map(describeProblem))];
  const tone = problems.some(({ severity }) => severity === 'error') ? 'bad' : 'warn';
  return (
    lines.length > 0 && (
      <div className={`notice small ${tone}`} role="alert">
        {lines.slice(0, PROBLEMS_SHOWN).map((line) => (
          <p key={line}>{line}</p>
        ))}
        {lines.length > PROBLEMS_SHOWN && <p>And {lines.length - PROBLEMS_SHOWN} more.</p>}
      </div>
    )
  );
}
