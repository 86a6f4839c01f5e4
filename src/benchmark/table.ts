/** Numbers are aligned to the right, and an undefined cell was not measured. */
export type Cell = string | number | undefined;

/** Rows by the names of their columns. */
export type Table = Record<string, Cell>[];

export function columnsOf(table: Table): { name: string; numeric: boolean }[] {
  return [...new Set(table.flatMap(Object.keys))]
    .filter((name) => table.some((row) => row[name] !== undefined))
    .map((name) => ({ name, numeric: table.some((row) => typeof row[name] === 'number') }));
}

/** A timing is not good for more than two or three digits. */
export function formatCell(cell: Cell): string {
  if (typeof cell !== 'number') return cell ?? '–';
  return cell.toLocaleString('en', { maximumFractionDigits: cell < 1 ? 2 : cell < 20 ? 1 : 0 });
}

export function markdown(table: Table): string {
  const columns = columnsOf(table);
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [
    line(columns.map(({ name }) => name)),
    `|${columns.map(({ numeric }) => (numeric ? '--:' : '---')).join('|')}|`,
    ...table.map((row) => line(columns.map(({ name }) => formatCell(row[name])))),
  ].join('\n');
}
