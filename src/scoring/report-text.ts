import { ERROR_CLASSES } from './error-classes.ts';
import { caveatsOf, errorClassesOf, type Report } from './report.ts';
import { describeGold, figureName, figureRows, pValueText, range, signed } from './report-table.ts';

/** One set's report as plain-text tables. */
export function reportText(name: string, report: Report): string {
  const { systems, comparisons, mainFigure, spans } = report;
  const names = systems.map((system) => system.name);
  const figures = figureRows(report).map((row) => [row.name, ...row.cells]);
  const errors = errorClassesOf(report).map((errorClass) => [
    ERROR_CLASSES[errorClass].name,
    ...systems.map((system) => String(system.errors[errorClass] ?? 0)),
  ]);
  const tests = comparisons.map(({ first, second, difference, interval, pValue }) => [
    `${first} - ${second}`,
    signed(difference),
    range(interval, signed),
    pValueText(pValue),
  ]);
  const blocks = [
    [`${name}: ${describeGold(report)}`, ...caveatsOf(report)].join('\n'),
    aligned([['', ...names], ...figures, ...(errors.length ? [[], ['Errors'], ...errors] : [])]),
    tests.length &&
      aligned([[figureName(mainFigure, spans), 'difference', '95% interval', 'paired'], ...tests]),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** The first column is set left and the others right. */
function aligned(rows: readonly string[][]): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const pad = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]);
  return rows.map((row) => row.map(pad).join('   ').trimEnd()).join('\n');
}
