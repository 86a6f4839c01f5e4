import type { ReactElement, ReactNode } from 'react';
import { columnsOf, formatCell, markdown, type Table } from '../../benchmark/table.ts';
import { Button } from '../components/Button.tsx';
import { download } from '../components/download.ts';
import { TableCard } from '../components/TableCard.tsx';
import './benchmark.css';
import { type Benchmark, useBenchmark } from './run.ts';
import { Settings } from './Settings.tsx';

function Figures({
  title,
  table,
  children,
}: {
  title: string;
  table: Table;
  children: ReactNode;
}): ReactNode {
  const columns = columnsOf(table).map(({ name, numeric }) => ({
    name,
    className: numeric ? 'number' : undefined,
  }));
  if (table.length === 0) return null;
  return (
    <div className="stack benchmark-figures">
      <TableCard title={title}>
        <thead>
          <tr>
            {columns.map(({ name, className }) => (
              <th key={name} scope="col" className={className}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.map((row) => (
            <tr key={JSON.stringify(row)}>
              {columns.map(({ name, className }) => (
                <td key={name} className={className}>
                  {formatCell(row[name])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </TableCard>
      <p className="hint">{children}</p>
    </div>
  );
}

function describeDevice({ adapter }: Benchmark): string {
  const gpu = adapter ? ` WebGPU adapter: ${adapter.name}${adapter.software ? ' (software)' : ''}.` : '';
  return `${navigator.hardwareConcurrency} processor threads.${gpu}`;
}

function save(benchmark: Benchmark): void {
  const tables = [benchmark.stages, benchmark.forward].filter((table) => table.length > 0).map(markdown);
  const parts = [
    `${describeDevice(benchmark)} ${navigator.userAgent}. Times are in milliseconds.`,
    ...tables,
  ];
  download('referent-benchmark.md', new Blob([`${parts.join('\n\n')}\n`], { type: 'text/markdown' }));
}

export default function BenchmarkView(): ReactElement {
  const benchmark = useBenchmark();
  const { adapter, problem, progress, stages, forward } = benchmark;
  return (
    <div className="page benchmark-page">
      <h1>Benchmark this device</h1>
      <p className="muted">
        Finds and links the mentions of generated news stories, the same on every device. Your documents are
        not used, and the results stay here.
      </p>
      <Settings />
      {problem && (
        <p className="notice warn" role="alert">
          {problem}
        </p>
      )}
      {adapter?.software && (
        <p className="notice">
          This browser’s WebGPU adapter is a program on the CPU, so its timings say nothing of a GPU. The
          largest case is not run on it.
        </p>
      )}
      <Figures title="Milliseconds in each stage" table={stages}>
        A cold run is the first of a new worker. A warm one is the median of further runs on the same texts.
        Under a model’s name is its model stage; the other columns are those of the cold run’s model. Transfer
        is the time spent passing texts and results between the page and the worker.
      </Figures>
      <Figures title="Fused kernels against plain ops" table={forward}>
        One warm batch through each model, on the same adapter. The gap is the largest difference between
        their scores.
      </Figures>
      {!progress && stages.length + forward.length > 0 && (
        <div className="row">
          <span className="muted">{describeDevice(benchmark)}</span>
          <span className="spacer" />
          <Button icon="download" onClick={() => save(benchmark)}>
            Save as Markdown
          </Button>
        </div>
      )}
    </div>
  );
}
