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

/** A piece of a user's file, quoted for a message. A long one loses its middle, since IRIs differ at the end. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 35)}…${text.slice(-24)}` : text);
}

/** "1 mention", "1,200 mentions". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
