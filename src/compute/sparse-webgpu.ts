import { type WebGPUBackend, type WebGPUProgram, webgpu_util } from '@tensorflow/tfjs-backend-webgpu';
import * as tf from '@tensorflow/tfjs-core';
import { SPARSE_PRODUCT } from './sparse.ts';

/** One thread sums one output, in the order of the entries, so that a result never varies between runs. */
const SHADER = `
  fn main(index: i32) {
    if (index >= uniforms.size) { return; }
    let width = uniforms.outShape[1];
    let row = index / width;
    var sum = 0.0;
    for (var at = starts[row]; at < starts[row + 1]; at++) {
      // A tensor that was cast from integers still holds them.
      sum += values[at] * f32(x[columns[at] * width + index % width]);
    }
    setOutputAtIndex(index, sum);
  }`;

const kernelFunc: tf.KernelFunc = ({ inputs, backend }) => {
  const { starts, columns, values, x } = inputs as Record<string, tf.TensorInfo>;
  const outputShape = [starts.shape[0] - 1, x.shape[1]];
  const dispatchLayout = webgpu_util.flatDispatchLayout(outputShape);
  const workgroupSize: [number, number, number] = [64, 1, 1];
  const program: WebGPUProgram = {
    shaderKey: SPARSE_PRODUCT,
    variableNames: ['starts', 'columns', 'values', 'x'],
    outputShape,
    dispatchLayout,
    workgroupSize,
    dispatch: webgpu_util.computeDispatch(dispatchLayout, outputShape, workgroupSize),
    size: true,
    getUserCode: () => SHADER,
  };
  return (backend as WebGPUBackend).runWebGPUProgram(program, [starts, columns, values, x], 'float32');
};

tf.registerKernel({ kernelName: SPARSE_PRODUCT, backendName: 'webgpu', kernelFunc });
