import type { Table } from '../../src/benchmark/table.ts';
import type { Bench } from './bench.ts';
import { mentionsIn } from './interfaces.ts';
import { runNode, script } from './processes.ts';

/** Whole processes, one after another, on the same file. */
export async function peers(bench: Bench): Promise<Table> {
  const { documents, against } = bench.flags;
  const file = bench.fileOf(bench.documents(documents));
  const programs = new Map([
    ['`referent link --detect`', [bench.command(), 'link', '--detect', file]],
    ['`compromise` with `compromise-wikipedia`', [script('compromise.js'), file]],
  ]);
  if (against)
    programs.set('The build given as `--against`', [bench.command(against), 'link', '--detect', file]);
  const table: Table = [];
  let own: number | undefined;
  for (const [name, parameters] of programs) {
    const { output, milliseconds, peakMegabytes } = await runNode(parameters);
    table.push({
      Program: name,
      Documents: documents,
      Mentions: mentionsIn(output),
      Seconds: milliseconds / 1000,
      'Documents a second': (1000 * documents) / milliseconds,
      'Peak MB': peakMegabytes,
      'Times as long': own && milliseconds / own,
    });
    own ??= milliseconds;
  }
  return table;
}
