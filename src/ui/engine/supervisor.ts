import type { Remote } from 'comlink';
import type { Session } from '../../../worker/session.ts';
import type { WorkerStatus } from '../../../worker/status.ts';
import { InputError, messageOf } from '../../input-error.ts';
import { BACKEND_CHOICES, type BackendChoice } from '../../linker/types.ts';
import { readSetting, writeSetting } from '../../site/settings.ts';
import { Connection, WorkerEnded } from './connection.ts';
import { useEngineStatus } from './status.ts';

/** Workers that may die in a row without starting, or under one call, before we give up. */
const MOST_DEATHS = 3;
const FIRST_RETRY_MILLISECONDS = 2_000;
const LAST_RETRY_MILLISECONDS = 20_000;

const { getState, setState, subscribe } = useEngineStatus;

let off: string[] = JSON.parse(readSetting('packs-off') ?? '[]');
let deaths = 0;
let deathsSinceStart = 0;
let lastJob = 0;
let retryDelay = FIRST_RETRY_MILLISECONDS;
let retriedAt = -Infinity;
let retryTimer: ReturnType<typeof setTimeout> | undefined;

setState({ choice: BACKEND_CHOICES.find((choice) => choice === readSetting('backend')) ?? 'auto' });
let connection = connect();
addEventListener('online', retryNow);

function connect(): Connection {
  const { choice, fallback } = getState();
  const backend = fallback ? 'wasm' : choice;
  const opened = new Connection({ backend, off }, onReport, onDeath);
  opened
    .call((session) => session.started())
    .then(onStarted, (error: Error) => {
      if (error instanceof WorkerEnded) return;
      if (error.name === 'BackendError') fallBack('WebGPU did not start or failed its self-check.');
      else fail(messageOf(error));
    });
  return opened;
}

function onStarted(): void {
  deathsSinceStart = 0;
  setState({ phase: 'ready' });
}

function onReport(status: Partial<WorkerStatus>): void {
  if (status.deviceLost === undefined) setState(status);
  else fallBack('The GPU stopped responding.');
}

function onDeath(): void {
  deaths++;
  if (++deathsSinceStart < MOST_DEATHS) restartEngine();
  else {
    connection.end();
    fail('The linker could not be loaded.');
  }
}

function fail(error: string): void {
  setState({ phase: 'failed', error });
  retryLater();
}

function fallBack(reason: string): void {
  setState({ fallback: reason });
  restartEngine();
}

/** Calls in flight are made again on the new worker. */
export function restartEngine(): void {
  connection.end();
  setState({ phase: 'loading', error: undefined, backend: undefined });
  connection = connect();
}

/** Restarts with other packs or another backend, and has every text linked again. */
function renewEngine(): void {
  restartEngine();
  setState(({ epoch }) => ({ epoch: epoch + 1 }));
}

export function chooseBackend(choice: BackendChoice): void {
  writeSetting('backend', choice);
  setState({ choice, fallback: undefined });
  renewEngine();
}

export function switchPack(namespace: string, on: boolean): void {
  off = off.filter((other) => other !== namespace).concat(on ? [] : namespace);
  writeSetting('packs-off', JSON.stringify(off));
  setState(({ packs }) => ({
    packs: packs.map((pack) => (pack.namespace === namespace ? { ...pack, on } : pack)),
  }));
  renewEngine();
}

export function retryNow(): void {
  clearTimeout(retryTimer);
  retryTimer = undefined;
  retriedAt = performance.now();
  if (getState().phase === 'failed') restartEngine();
  setState(({ retries }) => ({ retries: retries + 1 }));
}

/** A host can come back without the browser's `online` event, so failures are retried on a timer too. */
export function retryLater(): void {
  if (retryTimer !== undefined) return;
  const isSameOutage = performance.now() - retriedAt < LAST_RETRY_MILLISECONDS;
  retryDelay = isSameOutage ? Math.min(2 * retryDelay, LAST_RETRY_MILLISECONDS) : FIRST_RETRY_MILLISECONDS;
  retryTimer = setTimeout(retryNow, retryDelay);
}

function whenStatus(holds: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    if (holds()) return resolve();
    const stop = subscribe(() => {
      if (!holds()) return;
      stop();
      resolve();
    });
  });
}

const isReady = (): boolean => getState().phase === 'ready';

export function whenReady(): Promise<void> {
  return whenStatus(isReady);
}

type Use<T> = (session: Remote<Session>, job: number) => Promise<T>;

/** Asks the worker for something that needs no engine. If the worker ends first, asks the next one. */
export async function askWorker<T>(use: Use<T>, signal?: AbortSignal, ready = () => true): Promise<T> {
  const job = ++lastJob;
  const cancel = (): void => void connection.call((session) => session.cancel(job)).catch(() => {});
  signal?.addEventListener('abort', cancel);
  try {
    for (let deathsSeen = 0; deathsSeen < MOST_DEATHS; ) {
      await whenStatus(ready);
      signal?.throwIfAborted();
      const before = deaths;
      try {
        const result = await connection.call((session) => use(session, job));
        signal?.throwIfAborted();
        return result;
      } catch (error) {
        signal?.throwIfAborted();
        if (!(error instanceof WorkerEnded)) throw revived(error);
        if (deaths > before || getState().phase === 'failed') deathsSeen++;
      }
    }
    throw new InputError(
      getState().error ?? 'The linker stopped each time it tried this. It may be too much for this device.',
    );
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
}

/** Waits for the engine, however many tries its start takes. */
export async function askEngine<T>(use: Use<T>, signal?: AbortSignal): Promise<T> {
  const ask = (): Promise<T> => askWorker(use, signal, isReady);
  try {
    return await ask();
  } catch (error) {
    if (error instanceof InputError || signal?.aborted) throw error;
    // A lost device can fail a call before it reports its loss.
    if (getState().backend === 'webgpu') fallBack(`The GPU failed: ${messageOf(error)}`);
    // A WASM module that has trapped is of no more use.
    else if (error instanceof Error && error.name === 'RuntimeError') restartEngine();
    else throw error;
    return ask();
  }
}

/** Fails if the engine cannot start, so that a search says why, and an export goes ahead without it. */
export function askUnlessFailed<T>(use: Use<T>): Promise<T> {
  return askWorker(use, undefined, () => getState().phase !== 'loading');
}

/** Only an error's name and message cross from the worker. */
function revived(error: unknown): unknown {
  const expected = error instanceof Error && ['InputError', 'PackFileError'].includes(error.name);
  return expected ? new InputError(error.message) : error;
}
