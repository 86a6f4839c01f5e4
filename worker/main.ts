import { expose } from 'comlink';
import { Session } from './session.ts';
import type { EngineChoices } from './status.ts';

/** The page's first message. Calls then travel over `calls`, and status over the worker's own channel. */
export interface Opening {
  root: string;
  choices: EngineChoices;
  calls: MessagePort;
  /** The Web Lock that this worker holds for as long as it lives. */
  lock: string;
}

self.onmessage = ({ data: { root, choices, calls, lock } }: MessageEvent<Opening>) => {
  navigator.locks?.request(lock, () => {
    postMessage({ locked: true });
    return new Promise(() => {});
  });
  expose(new Session(new URL(root), choices, (status) => postMessage({ status })), calls);
};
