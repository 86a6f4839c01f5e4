import { closeSync, createReadStream, openSync, writeFileSync } from 'node:fs';

export type Cell = string | number;

const BUFFERED = 1 << 20;

/** Writes the builder's working tables: tab-separated and unquoted, so cells hold no tab or line break. */
export class RowWriter {
  private readonly file: number;
  private pending = '';

  constructor(path: string) {
    this.file = openSync(path, 'w');
  }

  write(...cells: Cell[]): void {
    this.pending += `${cells.join('\t')}\n`;
    if (this.pending.length >= BUFFERED) this.flush();
  }

  close(): void {
    this.flush();
    closeSync(this.file);
  }

  private flush(): void {
    writeFileSync(this.file, this.pending);
    this.pending = '';
  }
}

/** The rows of such a table, many at a time. */
export async function* readRows(path: string): AsyncGenerator<string[][]> {
  let rest = '';
  for await (const chunk of createReadStream(path, { encoding: 'utf8', highWaterMark: 1 << 16 })) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop() ?? '';
    yield lines.map((line) => line.split('\t'));
  }
}

/** A copy that does not keep alive the large chunk from which the string was cut. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}
