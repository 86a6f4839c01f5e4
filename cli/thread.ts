import { type ResourceLimits, Worker } from 'node:worker_threads';
import { type Remote, wrap } from 'comlink';
import { endpoint } from '../builder/thread-endpoint.ts';
import { InputError } from '../src/input-error.ts';

/** Only an error's name and message cross between threads. */
function revived(error: Error): never {
  throw ['InputError', 'BackendError', 'PackFileError'].includes(error.name)
    ? new InputError(error.message)
    : error;
}

/** A thread that exposes a `T`. Calls fail if it dies, where Comlink alone would leave them waiting. */
export class Thread<T> {
  private readonly worker: Worker;
  private readonly remote: Remote<T>;
  private readonly waiting = new Set<(error: Error) => void>();
  private death?: Error;

  constructor(file: string, workerData: object, resourceLimits?: ResourceLimits) {
    this.worker = new Worker(new URL(file), { workerData, resourceLimits });
    this.remote = wrap<T>(endpoint(this.worker));
    this.worker.on('error', (error) => {
      this.death = error;
      for (const reject of this.waiting) reject(error);
    });
  }

  call<R>(ask: (remote: Remote<T>) => Promise<R>): Promise<R> {
    // A race against one long-lived promise would keep every result alive.
    return new Promise((resolve, reject) => {
      if (this.death) throw this.death;
      this.waiting.add(reject);
      ask(this.remote)
        .catch(revived)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  stop(): Promise<unknown> {
    return this.worker.terminate();
  }
}
