import { expose } from 'comlink';
import type { BackendChoice } from '../src/linker/types.ts';
import { Session } from './session.ts';

/** The page's first message. Calls then travel over `calls`, and status over the worker's own channel. */
export interface Opening {
  root: string;
  backend: BackendChoice;
  calls: MessagePort;
  /** The Web Lock that this worker holds for as long as it lives. */
  lock: string;
}

self.onmessage = ({ data: { root, backend, calls, lock } }: MessageEvent<Opening>) => {
  navigator.locks?.request(lock, () => {
    postMessage({ locked: true });
    return new Promise(() => {});
  });
  expose(new Session(new URL(root), backend, (status) => postMessage({ status })), calls);
};
