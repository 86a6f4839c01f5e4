import { deflateSync, inflateSync } from 'fflate';
import { checkLimit } from '../limits.ts';

/** A column is kept as it is unless deflating saves at least this share. */
const WORTHWHILE = 0.04;

/**
 * Every pack file is a list of byte columns, each deflated by itself so that a reader inflates only
 * what it uses. Layout, as little-endian u32: the column count, then for each column its length in the
 * file and its own length (the two are equal where it is stored as it is); then the columns.
 */
export function packColumns(columns: readonly Uint8Array[]): Uint8Array {
  const parts = columns.map((column) => {
    const deflated = deflateSync(column, { level: 9 });
    return deflated.length < column.length * (1 - WORTHWHILE) ? deflated : column;
  });
  const header = Uint32Array.of(
    columns.length,
    ...parts.flatMap((part, i) => [part.length, columns[i].length]),
  );
  return concatBytes([bytesOf(header), ...parts]);
}

export class Columns {
  private readonly starts: number[] = [];
  private readonly header: DataView;

  constructor(private readonly file: Uint8Array) {
    this.header = new DataView(file.buffer, file.byteOffset, file.byteLength);
    const count = this.header.getUint32(0, true);
    this.starts.push(4 + 8 * count);
    for (let i = 0; i < count; i++) this.starts.push(this.starts[i] + this.header.getUint32(4 + 8 * i, true));
  }

  /** Inflates the column anew on each call. */
  bytes(index: number): Uint8Array {
    const part = this.file.subarray(this.starts[index], this.starts[index + 1]);
    const length = this.header.getUint32(8 + 8 * index, true);
    checkLimit('packFileBytes', length);
    return part.length === length ? part : inflateSync(part, { out: new Uint8Array(length) });
  }

  /** A copy of the column, aligned for any typed array. */
  buffer(index: number): ArrayBuffer {
    return new Uint8Array(this.bytes(index)).buffer;
  }

  text(index: number): string {
    return new TextDecoder().decode(this.bytes(index));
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
