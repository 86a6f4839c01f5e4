import { bisect } from '../text/bisect.ts';
import { BLOCK } from './shard-layout.ts';

/** Bytes below this start a string; strings hold no control characters. */
const TEXT = 32;
const CONTROL = /\p{Cc}/gu;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * Front-codes strings as UTF-8. Each is one byte, the length of the prefix that it shares with the
 * string before (at most 31, and none at the start of a block), and then the rest of its bytes.
 */
export function packStrings(strings: readonly string[]): Uint8Array {
  const out: number[] = [];
  let previous: Uint8Array = new Uint8Array();
  for (const [index, string] of strings.entries()) {
    const bytes = string ? encoder.encode(string.replace(CONTROL, ' ')) : previous.subarray(0, 0);
    const most = index % BLOCK === 0 ? 0 : Math.min(TEXT - 1, bytes.length);
    let shared = 0;
    while (shared < most && bytes[shared] === previous[shared]) shared++;
    out.push(shared);
    for (let i = shared; i < bytes.length; i++) out.push(bytes[i]);
    previous = bytes;
  }
  return Uint8Array.from(out);
}

/** Compares the first `length` of some UTF-8 bytes with a key, as `<` would their string. */
export type IsBefore = (bytes: Uint8Array, length: number, key: string) => boolean;

export function textOf(bytes: Uint8Array, length: number): string {
  return length === 0 ? '' : decoder.decode(bytes.subarray(0, length));
}

/** The string that was read last, by any reader. */
let current = new Uint8Array(256);
let currentLength = 0;

/** Reads front-coded strings in place, so that opening a shard makes no string. */
export class Strings {
  /** Where each block starts. They are found as far as they are asked for. */
  private readonly blocks: number[] = [0];

  constructor(
    private readonly packed: Uint8Array,
    readonly length: number,
  ) {}

  get(index: number): string {
    // Most labels and ids are empty, and some columns hold nothing else.
    if (this.packed.length === this.length) return '';
    this.seek(index);
    return textOf(current, currentLength);
  }

  /** The strings of a range of indices whose length in bytes is within bounds. */
  between(from: number, to: number, shortest: number, longest: number): string[] {
    const strings: string[] = [];
    for (let index = Math.max(0, from), at = -1; index < Math.min(to, this.length); index++) {
      at = at < 0 ? this.seek(index) : this.read(at);
      if (currentLength >= shortest && currentLength <= longest) strings.push(textOf(current, currentLength));
    }
    return strings;
  }

  /** In ordered strings, the index of the first that is not before the key. */
  search(key: string, isBefore: IsBefore): number {
    const after = bisect(Math.ceil(this.length / BLOCK), (block) => {
      this.seek(block * BLOCK);
      return isBefore(current, currentLength, key);
    });
    if (after === 0) return 0;
    const end = Math.min(after * BLOCK, this.length);
    let index = (after - 1) * BLOCK;
    for (let at = this.seek(index++); index < end; index++) {
      at = this.read(at);
      if (!isBefore(current, currentLength, key)) break;
    }
    return index;
  }

  /** Reads a string into `current`, and gives the place of the next. */
  private seek(index: number): number {
    const { packed, blocks } = this;
    const block = (index / BLOCK) | 0;
    while (blocks.length <= block) {
      let at = blocks[blocks.length - 1];
      for (let passed = 0; passed < BLOCK && at < packed.length; ) passed += (packed[++at] - TEXT) >>> 31;
      blocks.push(at);
    }
    let at = blocks[block];
    for (let i = block * BLOCK; i <= index; i++) at = this.read(at);
    return at;
  }

  private read(start: number): number {
    const { packed } = this;
    let length = packed[start];
    let at = start + 1;
    for (; at < packed.length && packed[at] >= TEXT; at++) {
      if (length === current.length) current = Uint8Array.from({ length: 2 * length }, (_, i) => current[i]);
      current[length++] = packed[at];
    }
    currentLength = length;
    return at;
  }
}
