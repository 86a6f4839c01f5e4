import * as tf from '@tensorflow/tfjs-core';
import { type Batch, CONTEXT_WORDS } from '../../candidates/batch.ts';
import { FEATURES } from '../../candidates/features.ts';
import type { Constants, Device, Kernel, Launch, Table } from './kernel.ts';
import { type Layout, layoutOf, padded } from './layout.ts';

export interface Call {
  inputs?: Record<string, Table>;
  /** Of the result. */
  rows: number;
  width: number;
  /** One for each row, unless given. */
  threads?: number;
  constants?: Constants;
}

const LEAST_ROWS = 64;

/** TensorFlow.js reuses a buffer only for its exact size, so sizes are powers of two. */
function capacity(rows: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(LEAST_ROWS, rows)));
}

/** Keeps numbers on the device for as long as it lives. */
export function resident(backend: Device, values: Float32Array, width: number): Table {
  return backend.makeTensorInfo([values.length / width, width], 'float32', values);
}

/** One batch on the device: it is uploaded once, goes through any number of kernels, and is read back once. */
export class Pass {
  readonly mentions: number;
  readonly nodes: number;
  readonly documents: number;
  private readonly layout: Layout;
  private readonly constants: Constants;
  private readonly owned: Table[] = [];
  private uploaded?: Record<string, Table>;

  constructor(
    readonly backend: Device,
    readonly batch: Batch,
  ) {
    this.layout = layoutOf(batch);
    ({ mentions: this.mentions, nodes: this.nodes, documents: this.documents } = this.layout.uniforms);
    const { slots, dim } = batch;
    this.constants = {
      SLOTS: slots,
      DIM: dim,
      QUADS: padded(dim) / 4,
      FEATURES: FEATURES.length,
      CONTEXT_WORDS,
    };
  }

  /** Compiles the shaders that `compute` needs side by side, without holding up the GPU, and runs none. */
  compile(compute: () => unknown): Promise<void> {
    tf.env().set('WEBGPU_ENGINE_COMPILE_ONLY', true);
    try {
      compute();
    } finally {
      tf.env().set('WEBGPU_ENGINE_COMPILE_ONLY', false);
      this.free();
    }
    return this.backend.checkCompileCompletionAsync();
  }

  /** Runs `compute`, reads the top left corner of each table that it gives, and frees every table of the pass. */
  async evaluate(compute: () => Table[], rows: number, columns: number): Promise<Float32Array[]> {
    const { device } = this.backend;
    // Outside a scope, a fault would leave zeros for an answer.
    const scopes = ['validation', 'out-of-memory'] as const;
    for (const scope of scopes) device.pushErrorScope(scope);
    const reading = (async () => this.read(compute(), rows, columns))();
    const checks = scopes.map(async () => {
      const fault = await device.popErrorScope();
      if (fault) throw new Error(fault.message);
    });
    this.free();
    return (await Promise.all([reading, ...checks]))[0];
  }

  run({ name }: Kernel, { inputs, rows, width, threads = rows, constants }: Call): Table {
    const { scalars, vectors, uniforms } = this.layout;
    this.uploaded ??= { scalars: this.write(scalars, 'int32'), vectors: this.write(vectors, 'float32') };
    const launch: Launch = {
      outputShape: [capacity(rows), width],
      threads,
      constants: { ...this.constants, ...constants },
      uniforms,
    };
    // Not through the engine, whose active backend may be WASM.
    const table = tf.getKernel(name, 'webgpu').kernelFunc({
      inputs: { ...this.uploaded, ...inputs },
      attrs: launch as unknown as tf.NamedAttrMap,
      backend: this.backend,
    }) as Table;
    this.owned.push(table);
    return table;
  }

  upload(values: Float32Array, width: number): Table {
    const rows = capacity(values.length / width);
    return { ...this.write([values], 'float32', rows * width), shape: [rows, width] };
  }

  private free(): void {
    for (const { dataId } of this.owned.splice(0)) this.backend.disposeData(dataId);
    this.uploaded = undefined;
  }

  /** Joins arrays in one buffer, with no copy on the host. */
  private write(
    parts: (Int32Array | Float32Array)[],
    type: tf.DataType,
    size = capacity(parts.reduce((sum, part) => sum + part.length, 0)),
  ): Table {
    const table = this.backend.makeTensorInfo([size], type);
    this.owned.push(table);
    let at = 0;
    for (const part of parts) {
      this.backend.queue.writeBuffer(this.bufferOf(table), at, part.buffer, part.byteOffset, part.byteLength);
      at += part.byteLength;
    }
    return table;
  }

  private bufferOf({ dataId }: Table): GPUBuffer {
    this.backend.uploadToGPU(dataId);
    return this.backend.tensorMap.get(dataId).resource as GPUBuffer;
  }

  /** Submits everything before its first `await`. */
  private async read(tables: Table[], rows: number, columns: number): Promise<Float32Array[]> {
    const { backend } = this;
    backend.ensureCommandEncoderReady();
    backend.endComputePassEncoder();
    backend.submitQueue();
    const starts = [0];
    for (const [i, { shape }] of tables.entries()) starts.push(starts[i] + 4 * rows * shape[1]);
    const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
    const staging = backend.bufferManager.acquireBuffer(capacity(starts[tables.length]), usage);
    const encoder = backend.device.createCommandEncoder();
    for (const [i, table] of tables.entries()) {
      encoder.copyBufferToBuffer(this.bufferOf(table), 0, staging, starts[i], starts[i + 1] - starts[i]);
    }
    backend.queue.submit([encoder.finish()]);
    try {
      await staging.mapAsync(GPUMapMode.READ);
      const bytes = staging.getMappedRange();
      return tables.map(({ shape: [, width] }, i) => {
        const table = new Float32Array(bytes, starts[i], rows * width);
        const corner = new Float32Array(rows * columns);
        for (let row = 0; row < rows; row++) {
          for (let column = 0; column < columns; column++)
            corner[row * columns + column] = table[row * width + column];
        }
        return corner;
      });
    } finally {
      staging.unmap();
      backend.bufferManager.releaseBuffer(staging);
    }
  }
}
