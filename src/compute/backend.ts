import { setWasmPaths } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { InputError, messageOf } from '../input-error.ts';
import type { BackendChoice, BackendName } from '../linker/types.ts';
import type { Device } from './kernels/kernel.ts';
import { type Job, Race } from './race.ts';
import type { WebGpuDevice } from './webgpu.ts';

export interface Backend {
  /** With `auto`, the one that ran the latest job. */
  name: BackendName;
  /** The WebGPU adapter, as it describes itself. */
  adapter?: string;
  /** The adapter is a program on the CPU, so its timings say nothing of a GPU. */
  software?: boolean;
  /** Gives the reason if the WebGPU device is ever lost. The models carry on after `selectBackend('wasm')`. */
  lost?: Promise<string>;
}

/** WebGPU was asked for and cannot be used. */
export class BackendError extends InputError {
  override name = 'BackendError';
}

/** A bundler moves the .wasm files, so a page says where they went before it selects a backend. */
export function locateWasm(urls: { plain: string; simd: string }): void {
  setWasmPaths({
    'tfjs-backend-wasm.wasm': urls.plain,
    'tfjs-backend-wasm-simd.wasm': urls.simd,
    'tfjs-backend-wasm-threaded-simd.wasm': urls.simd,
  });
}

type Runner = <T>(job: Job<T>) => Promise<T>;

const inOps: Runner = (job) => job.plain();
let runner = inOps;
/** TensorFlow.js abandons a backend that is starting when it is asked for one again, so calls take turns. */
let selecting: Promise<unknown> = Promise.resolve();

/** Runs a job in the way that was last selected. */
export function runJob<T>(job: Job<T>): Promise<T> {
  return runner(job);
}

/** Chooses what runs every model. It may be called again to switch. */
export function selectBackend(choice: BackendChoice): Promise<Backend> {
  const selected = selecting.then(() => start(choice));
  selecting = selected.catch(() => {});
  return selected;
}

async function start(choice: BackendChoice): Promise<Backend> {
  if (choice === 'webgpu') {
    return startWebGpu().catch((error: unknown) => {
      throw new BackendError(`WebGPU cannot be used: ${messageOf(error)} Choose the wasm backend instead.`);
    });
  }
  // Threads need headers that static hosts do not send, so one build serves everywhere.
  tf.env().set('WASM_HAS_MULTITHREAD_SUPPORT', false);
  await activate('wasm');
  const backend: Backend = { name: 'wasm' };
  const race = new Race(openHardware, (name) => Object.assign(backend, { name }));
  runner = choice === 'auto' ? (job) => race.run(job) : inOps;
  return backend;
}

async function startWebGpu(): Promise<Backend> {
  const { device, info, lost } = await openWebGpu();
  await activate('webgpu');
  runner = (job) => job.fused(device);
  const adapter = info.description || `${info.vendor} ${info.architecture}`.trim();
  return { name: 'webgpu', adapter, software: isSoftware(info), lost };
}

async function openWebGpu(): Promise<WebGpuDevice> {
  return (await import('./webgpu.ts')).registerWebGpu();
}

/** No WebGPU code is loaded without a hardware adapter. Node has no `navigator.gpu`, so there `auto` is WASM. */
async function openHardware(): Promise<Device> {
  const adapter = await globalThis.navigator?.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter || isSoftware(adapter.info)) throw new Error('There is no hardware adapter.');
  return (await openWebGpu()).device;
}

function isSoftware(info: GPUAdapterInfo | undefined): boolean {
  const words = `${info?.architecture} ${info?.description}`;
  return !info || info.isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|basic render/i.test(words);
}

/** Some drivers start well and then return zeros, so a known sum is checked first. */
async function activate(name: BackendName): Promise<void> {
  if (!(await tf.setBackend(name))) throw new Error(`The ${name} backend did not start.`);
  const product = tf.tidy(() => tf.relu(tf.matMul([[1, 2]], tf.tensor2d([3, -4, 5, 1], [2, 2]))));
  const [first, second] = await product.data();
  product.dispose();
  if (first !== 13 || second !== 0)
    throw new Error(`The ${name} backend gave a wrong answer to its self-check.`);
}
