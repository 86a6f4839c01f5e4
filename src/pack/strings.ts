/** Bytes below this start a string; strings hold no control characters. */
const TEXT = 32;
const CONTROL = /\p{Cc}/gu;

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * Front-codes strings as UTF-8. Each is one byte, the length of the prefix that it shares with the
 * string before (at most 31), and then the rest of its bytes.
 */
export function packStrings(strings: readonly string[]): Uint8Array {
  const out: number[] = [];
  let previous: Uint8Array = new Uint8Array();
  for (const string of strings) {
    const bytes = string ? encoder.encode(string.replace(CONTROL, ' ')) : previous.subarray(0, 0);
    let shared = 0;
    while (shared < TEXT - 1 && shared < bytes.length && bytes[shared] === previous[shared]) shared++;
    out.push(shared);
    for (let i = shared; i < bytes.length; i++) out.push(bytes[i]);
    previous = bytes;
  }
  return Uint8Array.from(out);
}

/** Reads front-coded strings in place, so that opening a shard makes no string. */
export class Strings {
  readonly length: number;
  private readonly starts: Uint32Array;

  constructor(
    private readonly packed: Uint8Array,
    count: number,
  ) {
    this.length = count;
    this.starts = new Uint32Array(count + 1);
    for (let at = 0, i = 0; at < packed.length; at++) if (packed[at] < TEXT) this.starts[i++] = at;
    this.starts[count] = packed.length;
  }

  get(index: number): string {
    const { packed, starts } = this;
    const length = packed[starts[index]] + starts[index + 1] - starts[index] - 1;
    if (length === 0) return '';
    const bytes = length <= scratch.length ? scratch : new Uint8Array(length);
    // Fill from the end: each earlier string supplies the part of the prefix that it does not share itself.
    for (let i = index, missing = length; missing > 0; i--) {
      const shared = packed[starts[i]];
      const offset = starts[i] + 1 - shared;
      for (; missing > shared; missing--) bytes[missing - 1] = packed[offset + missing - 1];
    }
    return decoder.decode(bytes.subarray(0, length));
  }
}

const scratch = new Uint8Array(1024);
