import { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import './sparse-webgpu.ts';

export interface WebGpuDevice {
  device: WebGPUBackend;
  info: GPUAdapterInfo;
  lost: Promise<string>;
}

/** Free buffers are kept for reuse up to this many bytes. */
const MOST_SPARE_BYTES = 256e6;

/** TensorFlow.js's backend, with three of its faults mended. */
class GuardedBackend extends WebGPUBackend {
  private fault?: GPUError;

  constructor(device: GPUDevice, info: GPUAdapterInfo) {
    super(device, info);
    device.onuncapturederror = ({ error }) => {
      this.fault ??= error;
    };
  }

  /** It would read what a refused command has left in the buffer, and take that for the answer. */
  override async getBufferData(buffer: GPUBuffer): Promise<ArrayBuffer> {
    const bytes = await super.getBufferData(buffer);
    if (this.fault) throw new Error(this.fault.message);
    return bytes;
  }

  /** It would lose any shader that is added while it waits. */
  override async checkCompileCompletionAsync(): Promise<void> {
    const { pipelineCache } = this as unknown as { pipelineCache: Record<string, unknown> };
    await Promise.all(
      Object.keys(pipelineCache).map(async (key) => (pipelineCache[key] = await pipelineCache[key])),
    );
  }

  /** It would keep every freed buffer for another tensor of its exact size, which may never come. */
  override submitQueue(): void {
    const { bufferManager: pool } = this;
    super.submitQueue();
    if (pool.numBytesAllocated - pool.numBytesUsed <= MOST_SPARE_BYTES) return;
    for (const spare of (pool as unknown as { freeBuffers: Map<string, GPUBuffer[]> }).freeBuffers.values()) {
      for (const buffer of spare.splice(0)) buffer.destroy();
    }
    pool.numBytesAllocated = pool.numBytesUsed;
  }
}

/** Held because Dawn frees its devices once the object that gave them is collected. */
let gpu: GPU | undefined;
let current: Promise<WebGpuDevice> | undefined;

/** Registers TensorFlow.js's `webgpu` backend on a device of our own, once, and again after a loss. */
export function registerWebGpu(): Promise<WebGpuDevice> {
  if (!current) {
    current = openDevice();
    const forget = (): void => {
      current = undefined;
    };
    current.then((device) => device.lost).then(forget, forget);
  }
  return current;
}

async function openDevice(): Promise<WebGpuDevice> {
  gpu ??= globalThis.navigator?.gpu ?? (await loadDawn());
  const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) throw new Error('this device offers no adapter.');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
  // Otherwise small ops quietly run on the CPU.
  tf.env().set('WEBGPU_CPU_FORWARD', false);
  if (tf.findBackendFactory('webgpu')) tf.removeBackend('webgpu');
  const backend = new GuardedBackend(device, adapter.info);
  tf.registerBackend('webgpu', () => backend);
  return {
    device: backend,
    info: adapter.info,
    lost: device.lost.then(({ message, reason }) => message || reason),
  };
}

async function loadDawn(): Promise<GPU> {
  if (!globalThis.process?.versions?.node) throw new Error('this browser does not have it.');
  // Named through a variable so that bundlers leave the native module alone.
  const name = 'webgpu';
  const dawn: { create(flags: string[]): GPU; globals: object } = await import(/* @vite-ignore */ name).catch(
    () => {
      throw new Error('in Node it needs the "webgpu" package (npm install webgpu).');
    },
  );
  Object.assign(globalThis, dawn.globals);
  const created = dawn.create([]);
  // TensorFlow.js looks here to see whether WebGPU exists.
  Object.assign(globalThis, { navigator: Object.assign(globalThis.navigator ?? {}, { gpu: created }) });
  return created;
}
