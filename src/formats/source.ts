import { InputError } from '../input-error.ts';
import { checkLimit } from '../limits.ts';
import type { InputFile } from './input-file.ts';
import type { Problem } from './problem.ts';

export interface Line {
  /** Counted from 1. */
  line: number;
  text: string;
}

const LINE_END = /\r\n?|\n/;
const NOT_UTF8 =
  'The file is not UTF-8 text. Save it again as UTF-8 (in a spreadsheet, as "CSV UTF-8") and retry.';

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  for (let at = text.indexOf('\r'); at >= 0; at = text.indexOf('\r', at + 1)) {
    if (text[at + 1] !== '\n') count++;
  }
  return count;
}

/** A fault that ends the reading of a file, at a known line. */
class LineError extends InputError {
  constructor(
    message: string,
    readonly line?: number,
  ) {
    super(message);
  }
}

async function* decode(pieces: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let line = 1;
  let afterReturn = false;
  const next = (piece?: Uint8Array): string => {
    try {
      const text = decoder.decode(piece, { stream: piece !== undefined });
      line += countLineEnds(text) - Number(afterReturn && text.startsWith('\n'));
      afterReturn = text.endsWith('\r');
      return text;
    } catch {
      // Marks at the very start may be the rest of the last piece's character.
      const marks = line > 1 ? /^\ufffd*[^\ufffd]*/ : /^[^\ufffd]*/;
      const [sound] = marks.exec(new TextDecoder().decode(piece)) ?? [''];
      line += countLineEnds(sound);
      throw new LineError(NOT_UTF8, line > 1 ? line : undefined);
    }
  };
  for await (const piece of pieces) yield next(piece);
  yield next();
}

/** A file being read, once and from its start. Whatever `preview` reads is kept and read again. */
export class Source {
  hasErrors = false;
  private readonly unread: AsyncIterator<Uint8Array>;
  private readonly previewed: Uint8Array[] = [];

  constructor(
    readonly file: InputFile,
    private readonly report: (problem: Problem) => void,
  ) {
    this.unread = (async function* () {
      yield* file.stream();
    })();
  }

  error(line: number | undefined, message: string): void {
    this.hasErrors = true;
    this.report({ file: this.file.path, line, severity: 'error', message });
  }

  warn(line: number | undefined, message: string): void {
    this.report({ file: this.file.path, line, severity: 'warning', message });
  }

  /** Runs one record's reading. Bad input is reported at its line, and gives undefined. */
  attempt<T>(line: number | undefined, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      return this.reportInput(line, error);
    }
  }

  /** Reports an error that is the input's fault. Any other is thrown on. */
  reportInput(line: number | undefined, error: unknown): undefined {
    if (!(error instanceof InputError)) throw error;
    this.error(error instanceof LineError ? error.line : line, error.message);
    return undefined;
  }

  /** The same file for a look at its start, with no problems reported. */
  preview(): Source {
    return new Source({ ...this.file, stream: () => this.replay() }, () => {});
  }

  private async *replay(): AsyncGenerator<Uint8Array> {
    yield* this.previewed;
    for (let next = await this.unread.next(); !next.done; next = await this.unread.next()) {
      this.previewed.push(next.value);
      yield next.value;
    }
  }

  async *pieces(): AsyncGenerator<Uint8Array> {
    yield* this.previewed.splice(0);
    for (let next = await this.unread.next(); !next.done; next = await this.unread.next()) yield next.value;
  }

  /** Lets go of a file that was not read to its end. */
  async close(): Promise<void> {
    await this.unread.return?.();
  }

  async startsWith(magic: readonly number[]): Promise<boolean> {
    for await (const piece of this.replay()) return magic.every((byte, at) => piece[at] === byte);
    return false;
  }

  chunks(): AsyncGenerator<string> {
    return decode(this.pieces());
  }

  /** About the first 64,000 characters. */
  async head(): Promise<string> {
    let head = '';
    for await (const chunk of this.preview().chunks()) {
      head += chunk;
      if (head.length >= 64_000) break;
    }
    // UTF-16 with no byte order mark, and much binary data, is valid UTF-8 full of zeros.
    if (head.split('\0').length > 2 + head.length / 20) throw new InputError(NOT_UTF8);
    return head;
  }

  async bytes(): Promise<Uint8Array> {
    checkLimit('fileBytes', this.file.size ?? 0);
    const pieces: Uint8Array<ArrayBuffer>[] = [];
    let size = 0;
    for await (const piece of this.pieces()) {
      size += piece.length;
      checkLimit('fileBytes', size);
      pieces.push(piece as Uint8Array<ArrayBuffer>);
    }
    return new Uint8Array(await new Blob(pieces).arrayBuffer());
  }

  async text(limit: 'fileBytes' | 'documentCharacters' = 'fileBytes'): Promise<string> {
    checkLimit('fileBytes', this.file.size ?? 0);
    let text = '';
    for await (const chunk of this.chunks()) {
      text += chunk;
      checkLimit(limit, text.length);
    }
    return text;
  }

  async *lines(): AsyncGenerator<Line> {
    for await (const batch of this.lineBatches()) yield* batch;
  }

  /** Where a line is a token, waiting for each would take longer than reading it. */
  async *lineBatches(): AsyncGenerator<Line[]> {
    let line = 1;
    let unfinished = '';
    let afterReturn = false;
    for await (const chunk of this.chunks()) {
      // A CRLF may be cut in two by the end of a chunk.
      const rest: string = afterReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
      const parts = rest.split(rest.includes('\r') ? LINE_END : '\n');
      afterReturn = chunk.endsWith('\r');
      parts[0] = unfinished + parts[0];
      unfinished = parts.pop() ?? '';
      checkLimit('fileBytes', unfinished.length);
      yield parts.map((text) => ({ line: line++, text }));
    }
    if (unfinished) yield [{ line, text: unfinished }];
  }
}
