// A Markdown table, printed a row at a time since each takes long to measure.

export function printRow(cells: readonly (string | number)[]): void {
  console.log(`| ${cells.join(' | ')} |`);
}

/** The first column holds names, and the others numbers. */
export function printHead(names: readonly string[]): void {
  printRow(names);
  console.log(`|---|${'--:|'.repeat(names.length - 1)}`);
}
