import { type Remote, wrap } from 'comlink';
import type { Opening } from '../../../worker/main.ts';
import type { Session } from '../../../worker/session.ts';
import type { EngineChoices, Report, WorkerStatus } from '../../../worker/status.ts';
import { scopedName, siteRoot } from '../../site/scope.ts';

/** The worker ended before it answered, so the call may be made again on the next one. */
export class WorkerEnded extends Error {}

/** One worker, from its start to its end. */
export class Connection {
  private readonly worker = new Worker(new URL('../../../worker/main.ts', import.meta.url), {
    type: 'module',
  });
  private readonly session: Remote<Session>;
  private readonly waiting = new Set<(error: WorkerEnded) => void>();
  private ended = false;

  constructor(choices: EngineChoices, report: Report, onDeath: () => void) {
    const { port1, port2 } = new MessageChannel();
    const lock = scopedName(`worker-${Math.random()}`);
    const died = (): void => void (this.ended || onDeath());
    this.session = wrap<Session>(port1);
    this.worker.onerror = died;
    this.worker.onmessage = ({ data }: MessageEvent<{ locked?: true; status?: Partial<WorkerStatus> }>) => {
      // No event tells of a worker that was killed, but its lock comes free.
      if (data.locked) navigator.locks.request(lock, died);
      if (data.status && !this.ended) report(data.status);
    };
    const opening: Opening = { root: siteRoot().href, choices, calls: port2, lock };
    this.worker.postMessage(opening, [port2]);
  }

  call<T>(use: (session: Remote<Session>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.ended) throw new WorkerEnded();
      this.waiting.add(reject);
      use(this.session)
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  end(): void {
    this.ended = true;
    this.worker.terminate();
    for (const reject of this.waiting) reject(new WorkerEnded());
    this.waiting.clear();
  }
}
