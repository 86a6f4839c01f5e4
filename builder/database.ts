import { rmSync } from 'node:fs';
import { type DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import { type Cell, RowWriter, readRows } from './rows.ts';
import type { Work } from './work.ts';

/** Past this, DuckDB works on disk. */
const MEMORY_LIMIT = '3GB';
const TSV = Object.entries({ delim: "'\t'", quote: "''", escape: "''", header: 'false', nullstr: "'\x01'" });

function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** The builder's tables. Everything that grows with the number of links is counted and joined here. */
export class Database {
  private exports = 0;

  private constructor(
    private readonly work: Work,
    private readonly instance: DuckDBInstance,
    private readonly connection: DuckDBConnection,
  ) {}

  /** Lends the database to a job. Closing it afterwards gives its memory back. */
  static async use<T>(work: Work, job: (database: Database) => Promise<T>): Promise<T> {
    const instance = await DuckDBInstance.create(work.path('tables.duckdb'), {
      threads: String(work.settings.threads),
      memory_limit: MEMORY_LIMIT,
      autoinstall_known_extensions: 'false',
    });
    const database = new Database(work, instance, await instance.connect());
    try {
      return await job(database);
    } finally {
      database.connection.closeSync();
      database.instance.closeSync();
    }
  }

  async run(sql: string): Promise<void> {
    await this.connection.run(sql);
  }

  async table(name: string, query: string): Promise<void> {
    await this.run(`CREATE OR REPLACE TABLE ${name} AS ${query}`);
  }

  async number(query: string): Promise<number> {
    return Number((await this.connection.runAndReadAll(query)).getRows()[0]?.[0] ?? 0);
  }

  /** A table expression over working files. `columns` is like "title VARCHAR, links INT". */
  files(pattern: string, columns: string): string {
    const types = columns.split(', ').map((column) => column.replace(/(\w+) (\w+)/, "'$1': '$2'"));
    const path = literal(this.work.path(pattern));
    const options = TSV.map((option) => option.join(' = '));
    return `read_csv(${path}, ${options}, new_line = '\\n', auto_detect = false, columns = {${types}})`;
  }

  async save(query: string, name: string): Promise<void> {
    await this.run(
      `COPY (${query}) TO ${literal(this.work.path(name))} (${TSV.map((option) => option.join(' '))})`,
    );
  }

  /** Streams a query's rows as text, through a file, which is many times quicker than fetching them. */
  async *rows(query: string): AsyncGenerator<string[][]> {
    const name = `export.${this.exports++}.tsv`;
    await this.save(query, name);
    yield* readRows(this.work.path(name));
    rmSync(this.work.path(name));
  }

  /** Makes a table of the rows that `fill` writes. */
  async load(
    name: string,
    columns: string,
    fill: (write: (...cells: Cell[]) => void) => Promise<void>,
  ): Promise<void> {
    const file = `import.${name}.tsv`;
    const writer = new RowWriter(this.work.path(file));
    await fill((...cells) => writer.write(...cells)).finally(() => writer.close());
    await this.table(name, `FROM ${this.files(file, columns)}`);
    rmSync(this.work.path(file));
  }
}
