import { Columns, packColumns } from '../pack/columns.ts';

const FAR = 255;

/**
 * Writes non-zero 24-bit values under well-spread codes of up to 30 bits. Columns, in code order: the gaps
 * between codes over 256 (`FAR` adds to the next byte), the gaps' low bytes, and the values' three bytes.
 */
export function encodeHashTable(values: ReadonlyMap<number, number>): Uint8Array {
  const codes = Array.from(Uint32Array.from(values.keys()).sort());
  const gaps = codes.map((code, at) => code - (codes[at - 1] ?? 0));
  const coarse: number[] = [];
  for (const gap of gaps) {
    let rest = gap >> 8;
    for (; rest >= FAR; rest -= FAR) coarse.push(FAR);
    coarse.push(rest);
  }
  const bytes = [0, 8, 16].map((shift) =>
    Uint8Array.from(codes, (code) => (values.get(code) as number) >> shift),
  );
  return packColumns([Uint8Array.from(coarse), Uint8Array.from(gaps), ...bytes]);
}

export class HashTable {
  /** Codes and their values in turn, in code order. */
  private readonly cells: Int32Array;
  /** Where the cells of each value of the codes' high bits begin. A bucket holds one or two on average. */
  private readonly buckets: Int32Array;
  private readonly shift: number;

  constructor(file: Uint8Array, codeBits: number) {
    const columns = new Columns(file);
    const [coarse, fine, a, b, c] = [0, 1, 2, 3, 4].map((column) => columns.bytes(column));
    const shift = codeBits - (31 - Math.clz32(fine.length + 1));
    const cells = new Int32Array(2 * fine.length);
    const buckets = new Int32Array((1 << (codeBits - shift)) + 1);
    for (let i = 0, at = 0, code = 0; i < coarse.length; i++) {
      code += coarse[i] << 8;
      if (coarse[i] === FAR) continue;
      code += fine[at];
      cells[2 * at] = code;
      cells[2 * at + 1] = a[at] | (b[at] << 8) | (c[at] << 16);
      buckets[(code >> shift) + 1] += 2;
      at++;
    }
    for (let i = 1; i < buckets.length; i++) buckets[i] += buckets[i - 1];
    [this.cells, this.buckets, this.shift] = [cells, buckets, shift];
  }

  /** 0 where there is no value. */
  get(code: number): number {
    const { cells, buckets } = this;
    const bucket = code >> this.shift;
    for (let at = buckets[bucket]; at < buckets[bucket + 1]; at += 2) {
      if (cells[at] === code) return cells[at + 1];
    }
    return 0;
  }
}
