const CELL_BREAK = /\|\||!!/;
const ATTRIBUTES = /^[^[|]*\|/;

/** Rewrites each table row as one list item, with " ; " between its cells. */
export function flattenTables(lines: string[]): string[] {
  const flat: string[] = [];
  let depth = 0;
  let cells: string[] = [];
  const endRow = (): void => {
    const filled = cells.filter((cell) => cell.trim());
    if (filled.length > 0) flat.push(`* ${filled.join(' ; ')}`);
    cells = [];
  };
  for (const line of lines) {
    // A heading ends a table whose closing mark was inside a template.
    if (line.startsWith('==')) depth = 0;
    if (/^:*\s*\{\|/.test(line)) {
      endRow();
      depth++;
    } else if (/^\|[}-]/.test(line)) {
      endRow();
      if (line[1] === '}' && depth > 0) depth--;
    } else if (line.startsWith('|') || (depth > 0 && line.startsWith('!'))) {
      const row = line.slice(line[1] === '+' ? 2 : 1);
      for (const cell of row.split(CELL_BREAK)) cells.push(cell.replace(ATTRIBUTES, ''));
    } else if (depth > 0) cells.push(line.replace(/^[*#:;]+/, ''));
    else {
      if (cells.length > 0) endRow();
      flat.push(line);
    }
  }
  endRow();
  return flat;
}
