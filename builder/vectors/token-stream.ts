import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { bytesOf } from '../../src/pack/columns.ts';
import { MAX_WORDS } from '../../src/pack/vocabulary.ts';
import { words } from '../../src/text/tokens.ts';
import { readRows } from '../rows.ts';
import { rowsOf } from './word-list.ts';

/**
 * The corpus as 32-bit numbers, in stretches of connected text: a length, the page's entity (or -1), then
 * the tokens. A word is its row, negated inside an anchor. A link is `FIRST_ENTITY` plus its entity, and
 * stands before its anchor's words.
 */
export const FIRST_ENTITY = MAX_WORDS + 1;
export const LONGEST_STRETCH = 1024;
const CHUNK = 1 << 20;

export interface TokenFiles {
  corpus: string;
  /** The page and the entity of each of the corpus's links, in order. */
  links: string;
  tokens: string;
}

export async function writeTokens(files: TokenFiles, keys: string[]): Promise<void> {
  const rows = rowsOf(keys);
  const linkChunks = readRows(files.links);
  let pending: string[][] = [];
  const out = new StretchWriter(files.tokens);
  let title = '';
  for await (const lines of readRows(files.corpus)) {
    for (const [page, kind, text, ...spans] of lines) {
      const count = spans.length / 3;
      while (pending.length < count) pending = [...(await linkChunks.next()).value.reverse(), ...pending];
      const links = pending.splice(pending.length - count).reverse();
      // The items of a list have little to do with one another, while a table's rows do.
      const alone = kind === 'list' && !text.includes(' ; ');
      if (page !== title || alone) out.end();
      if (page !== title) out.page = -1;
      if (count > 0) out.page = Number(links[0][0]);
      title = page;
      let next = 0;
      let anchorEnd = 0;
      for (const { start, end, key } of words(text)) {
        for (; next < count && Number(spans[3 * next]) < end; next++) {
          anchorEnd = Number(spans[3 * next + 1]);
          if (links[next][1] !== '-1') out.add(FIRST_ENTITY + Number(links[next][1]));
        }
        const row = rows.get(key);
        if (row) out.add(start < anchorEnd ? -row : row);
      }
      if (alone) out.end();
    }
  }
  out.close();
}

class StretchWriter {
  page = -1;
  private readonly file: number;
  private readonly buffer = new Int32Array(CHUNK + 2 * LONGEST_STRETCH);
  private start = 0;
  private length = 0;

  constructor(path: string) {
    this.file = openSync(path, 'w');
  }

  add(token: number): void {
    this.buffer[this.start + 2 + this.length++] = token;
    if (this.length === LONGEST_STRETCH) this.end();
  }

  end(): void {
    if (this.length === 0) return;
    this.buffer.set([this.length, this.page], this.start);
    this.start += 2 + this.length;
    this.length = 0;
    if (this.start >= CHUNK) this.flush();
  }

  close(): void {
    this.end();
    this.flush();
    closeSync(this.file);
  }

  private flush(): void {
    writeFileSync(this.file, bytesOf(this.buffer.subarray(0, this.start)));
    this.start = 0;
  }
}

/** Visits the stretches that begin in one block of a token file, and gives the byte at which the next begins. */
export function readStretches(
  path: string,
  from: number,
  visit: (tokens: Int32Array, page: number) => void,
): number {
  const buffer = new Int32Array(CHUNK);
  const file = openSync(path, 'r');
  const filled = readSync(file, buffer, 0, buffer.byteLength, from) / 4;
  closeSync(file);
  let at = 0;
  for (; at < filled && at + 2 + buffer[at] <= filled; at += 2 + buffer[at]) {
    visit(buffer.subarray(at + 2, at + 2 + buffer[at]), buffer[at + 1]);
  }
  return from + 4 * at;
}
