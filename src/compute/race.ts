import type { BackendName } from '../linker/types.ts';
import type { Device } from './kernels/kernel.ts';

/** Work that can be done in TensorFlow.js ops or in fused kernels. */
export interface Job<T> {
  /** Jobs of one kind and size cost the same. */
  kind: string;
  size: number;
  plain(): Promise<T>;
  fused(device: Device): Promise<T>;
  agree(plain: T, fused: T): boolean;
}

/** The share of the faster backend's time that may go on trying the slower one again. */
const DOUBT = 0.05;
/** A backend's cost is the least of this many timings, since a hiccup only ever adds time. */
const TIMINGS = 3;
/** Sizes within a factor of √2 are compared with each other. */
const CLASSES_AN_OCTAVE = 2;

/** The timings of the jobs of one kind and class of size. */
class Heat {
  /** Milliseconds for a unit of size. */
  private readonly timings: Record<BackendName, number[]> = { wasm: [], webgpu: [] };
  private credit = 0;

  next(): BackendName {
    if (this.timings.webgpu.length === 0) return 'webgpu';
    if (this.timings.wasm.length === 0) return 'wasm';
    const [wasm, webgpu] = [Math.min(...this.timings.wasm), Math.min(...this.timings.webgpu)];
    const retries = this.credit >= Math.abs(wasm - webgpu);
    this.credit = retries ? 0 : this.credit + DOUBT * Math.min(wasm, webgpu);
    return webgpu < wasm !== retries ? 'webgpu' : 'wasm';
  }

  record(backend: BackendName, cost: number): void {
    this.timings[backend] = [...this.timings[backend], cost].slice(-TIMINGS);
  }
}

/**
 * Gives each job to the backend that has been faster for jobs of its kind and size. The first of a kind runs
 * on WASM, and then again on the GPU with nobody waiting: that compiles its shaders and checks their answer.
 * A GPU that fails or disagrees is not used again.
 */
export class Race {
  private device?: Promise<Device>;
  private failed = false;
  private readonly warming = new Set<string>();
  private readonly warm = new Map<string, Device>();
  private readonly heats = new Map<string, Heat>();

  constructor(
    private readonly open: () => Promise<Device>,
    /** Told which backend has run a job. */
    private readonly onRun: (backend: BackendName) => void,
    private readonly now = (): number => performance.now(),
  ) {}

  async run<T>(job: Job<T>): Promise<T> {
    const key = `${job.kind} ${Math.round(CLASSES_AN_OCTAVE * Math.log2(job.size))}`;
    const heat = this.heats.get(key) ?? new Heat();
    this.heats.set(key, heat);
    const timed = async (backend: BackendName, work: () => Promise<T>): Promise<T> => {
      const start = this.now();
      const result = await work();
      heat.record(backend, (this.now() - start) / job.size);
      this.onRun(backend);
      return result;
    };
    const device = this.warm.get(job.kind);
    if (device && !this.failed && heat.next() === 'webgpu') {
      try {
        return await timed('webgpu', () => job.fused(device));
      } catch {
        this.failed = true;
      }
    }
    const result = await timed('wasm', job.plain);
    if (!this.failed && !this.warming.has(job.kind)) this.warmUp(job, result);
    return result;
  }

  private async warmUp<T>(job: Job<T>, expected: T): Promise<void> {
    this.warming.add(job.kind);
    try {
      this.device ??= this.open();
      const device = await this.device;
      if (job.agree(expected, await job.fused(device))) this.warm.set(job.kind, device);
      else this.failed = true;
    } catch {
      this.failed = true;
    }
  }
}
