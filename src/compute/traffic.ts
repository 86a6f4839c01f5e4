/** What was asked of the GPU. These counts are the same on any adapter. */
export interface Traffic {
  dispatches: number;
  compiles: number;
  readBacks: number;
  bytesUp: number;
  bytesDown: number;
}

type Method = (this: unknown, ...parameters: never[]) => unknown;

/** Counts the WebGPU calls that are made while `work` runs. */
export async function trafficOf(work: () => Promise<unknown>): Promise<Traffic> {
  const traffic: Traffic = { dispatches: 0, compiles: 0, readBacks: 0, bytesUp: 0, bytesDown: 0 };
  const restorers: (() => void)[] = [];
  const watch = <T extends object>(type: { prototype: T }, name: keyof T, count: Method): void => {
    const original = type.prototype[name] as Method;
    const replace = (value: Method): unknown => Object.defineProperty(type.prototype, name, { value });
    restorers.push(() => replace(original));
    replace(function (...parameters) {
      count.apply(this, parameters);
      return original.apply(this, parameters);
    });
  };
  watch(GPUComputePassEncoder, 'dispatchWorkgroups', () => traffic.dispatches++);
  watch(GPUDevice, 'createShaderModule', () => traffic.compiles++);
  watch(GPUDevice, 'createBuffer', ({ size, mappedAtCreation }: GPUBufferDescriptor) => {
    if (mappedAtCreation) traffic.bytesUp += size;
  });
  watch(
    GPUQueue,
    'writeBuffer',
    (_buffer: GPUBuffer, _at: number, _data: ArrayBuffer, _from: number, size: number) => {
      traffic.bytesUp += size;
    },
  );
  watch(
    GPUCommandEncoder,
    'copyBufferToBuffer',
    (_a: GPUBuffer, _from: number, to: GPUBuffer, _at: number, size: number) => {
      if (to.usage & GPUBufferUsage.MAP_READ) traffic.bytesDown += size;
    },
  );
  watch(GPUBuffer, 'mapAsync', () => traffic.readBacks++);
  try {
    await work();
    return traffic;
  } finally {
    for (const restore of restorers) restore();
  }
}
