const SLAB_FLOATS = 4096;

/** Hands out vectors of zeros as views of larger buffers, since a buffer of its own costs more than its sums. */
export class Slab {
  private floats = new Float32Array();
  private used = 0;

  take(length: number): Float32Array {
    if (this.used + length > this.floats.length) {
      this.floats = new Float32Array(Math.max(length, SLAB_FLOATS));
      this.used = 0;
    }
    this.used += length;
    return this.floats.subarray(this.used - length, this.used);
  }
}
