import { Gzip } from 'fflate';
import { inflate } from './inflate.ts';

/**
 * Every pack file is a gzipped list of byte columns. Inside, as little-endian u32: the column count, then
 * each column's length; then the columns.
 */
export function packColumns(columns: readonly Uint8Array[]): Uint8Array {
  const parts: Uint8Array[] = [];
  const gzip = new Gzip({ level: 9, mtime: 0 }, (part) => parts.push(part));
  const header = Uint32Array.of(columns.length, ...columns.map((column) => column.length));
  for (const column of [bytesOf(header), ...columns]) {
    gzip.push(column);
    // Each column gets a Huffman code of its own.
    gzip.flush();
  }
  gzip.push(new Uint8Array(), true);
  return concatBytes(parts);
}

export class Columns {
  private readonly columns: Uint8Array[] = [];

  constructor(file: Uint8Array) {
    const { buffer, byteOffset, length } = inflate(file);
    const whole = new DataView(buffer, byteOffset, length);
    const count = whole.getUint32(0, true);
    for (let i = 0, at = whole.byteOffset + 4 + 4 * count; i < count; i++) {
      this.columns.push(new Uint8Array(whole.buffer, at, whole.getUint32(4 + 4 * i, true)));
      at += this.columns[i].length;
    }
  }

  bytes(index: number): Uint8Array {
    return this.columns[index];
  }

  /** A copy of the column, aligned for any typed array. */
  buffer(index: number): ArrayBuffer {
    return this.columns[index].slice().buffer;
  }

  text(index: number): string {
    return new TextDecoder().decode(this.columns[index]);
  }
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
