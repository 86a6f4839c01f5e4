import type { WebGPUBackend, WebGPUProgram } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import { ACCESSORS } from './layout.ts';

/** Two warps, or one wavefront. */
export const WORKGROUP = 64;

/** TensorFlow.js's WebGPU backend, whether or not it is the active one. */
export type Device = WebGPUBackend;

/** A tensor of [rows, width] floats on the device. It may have more rows than are in use. */
export type Table = tf.TensorInfo;

/** Numbers that are compiled into a shader. None may vary from batch to batch. */
export type Constants = Record<string, number>;

export interface Kernel {
  name: string;
  /** Gives WGSL with a `compute(index: i32)`, which is called once for each thread and writes `result`. */
  code: (constants: Constants) => string;
  /** It reads its inputs and writes its result as `vec4f`, and widths count those. */
  quads?: boolean;
  /** It has barriers, so its threads come in whole workgroups. */
  cooperates?: boolean;
}

export interface Launch {
  outputShape: number[];
  threads: number;
  constants: Constants;
  uniforms: Record<string, number>;
}

/**
 * Registers a kernel with TensorFlow.js. Its shader sees its inputs by their names, their widths as
 * `NAME_WIDTH`, the result's as `WIDTH`, and the batch through the functions of `ACCESSORS`.
 */
export function defineKernel(kernel: Kernel): Kernel {
  const kernelFunc: tf.KernelFunc = ({ inputs, attrs, backend }) => {
    const launch = attrs as unknown as Launch;
    const tables = inputs as Record<string, Table>;
    // TensorFlow.js compiles again when shapes happen to be equal, which those of two ranks never are.
    const flat = Object.values(tables).map((table) => ({ ...table, shape: [2] }));
    const uniforms = [launch.threads, ...Object.values(launch.uniforms)].map((value) => ({
      type: 'int32',
      data: [value],
    }));
    return (backend as Device).runWebGPUProgram(programOf(kernel, tables, launch), flat, 'float32', uniforms);
  };
  tf.registerKernel({ kernelName: kernel.name, backendName: 'webgpu', kernelFunc });
  return kernel;
}

function programOf(kernel: Kernel, inputs: Record<string, Table>, launch: Launch): WebGPUProgram {
  const { outputShape, threads, uniforms } = launch;
  const component = kernel.quads ? 4 : 1;
  const names = Object.keys(inputs);
  const constants: Constants = { ...launch.constants, WIDTH: outputShape[1] / component };
  for (const name of names) {
    if (inputs[name].shape.length === 2)
      constants[`${name.toUpperCase()}_WIDTH`] = inputs[name].shape[1] / component;
  }
  return {
    shaderKey: `${kernel.name}${JSON.stringify(constants)}`,
    variableNames: names,
    variableComponents: names.map((name) => ({ scalars: 1, vectors: 4 })[name] ?? component),
    outputComponent: component,
    outputShape,
    uniforms: ['threads', ...Object.keys(uniforms)].map((name) => `${name}: i32,`).join(' '),
    workgroupSize: [WORKGROUP, 1, 1],
    dispatchLayout: { x: [0, 1] },
    // TensorFlow.js folds this into two dimensions if it is over the device's limit for one.
    dispatch: [Math.ceil(threads / WORKGROUP), 1, 1],
    getUserCode: () => `
      ${Object.entries(constants).reduce((text, [name, value]) => `${text} const ${name} = ${value};`, '')}
      ${ACCESSORS}
      ${kernel.code(constants)}
      fn main(index: i32) {
        // A buffer that a shader does not name is left out of its layout, and then cannot be bound.
        ${names.map((name) => `_ = &${name};`).join(' ')}
        ${kernel.cooperates ? '' : 'if (index >= uniforms.threads) { return; }'}
        compute(index);
      }`,
  };
}

/** Unrolls a loop, so that what it indexes can stay in registers. */
export function unrolled(count: number, line: (i: number) => string): string {
  return Array.from({ length: count }, (_, i) => line(i)).join('\n');
}
