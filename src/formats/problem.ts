/** Something in a file that did not come in as it stands. */
export interface Problem {
  file: string;
  line?: number;
  /** An error left something out. After a warning the document is whole, but worth a look. */
  severity: 'error' | 'warning';
  message: string;
}

export function describePlace({ file, line }: Problem): string {
  return line === undefined ? file : `${file}, line ${line}`;
}

export function describeProblem(problem: Problem): string {
  return `${describePlace(problem)}: ${problem.message}`;
}
