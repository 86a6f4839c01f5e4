import { createRequire } from 'node:module';
import type { MessagePort, Worker } from 'node:worker_threads';
import type { Endpoint } from 'comlink';

/** Comlink's adapter for Node, which its package does not type for ES modules. */
export const endpoint: (port: Worker | MessagePort) => Endpoint = createRequire(import.meta.url)(
  'comlink/dist/umd/node-adapter.js',
);
