import { proxy } from 'comlink';
import type { PackFiles } from '../../../worker/own-packs.ts';
import type { DocumentRecord } from '../../formats/document.ts';
import type { ExplainOptions, Explanation } from '../../linker/explanation.ts';
import type { LinkedDocument, Linker, LinkOptions, LinkRequest } from '../../linker/types.ts';
import type { EvaluateOptions } from '../../scoring/evaluate.ts';
import type { Scored } from '../../scoring/score.ts';
import { useEngineStatus } from './status.ts';
import { askEngine, askUnlessFailed, askWorker, retryLater, switchPack } from './supervisor.ts';

export { chooseBackend, switchPack } from './supervisor.ts';

interface PageLinkOptions extends LinkOptions {
  /** Cancels the call, which then rejects with the signal's reason. */
  signal?: AbortSignal;
}

/** The page's way to the engine. Calls wait for it to start, and outlive the worker that they began on. */
export interface PageEngine extends Linker {
  link(requests: readonly LinkRequest[], options?: PageLinkOptions): Promise<LinkedDocument[]>;
  explain(request: LinkRequest, options: ExplainOptions, signal: AbortSignal): Promise<Explanation>;
  score(gold: readonly DocumentRecord[], options: EvaluateOptions, signal: AbortSignal): Promise<Scored>;
  /** Keeps a pack, given as its files or its URL, and links against it from now on. Gives its namespace. */
  addPack(from: PackFiles | string): Promise<string>;
  removePack(namespace: string): Promise<void>;
  /** The files of a pack that the user added. */
  packFiles(namespace: string): Promise<Map<string, Uint8Array>>;
}

export const engine: PageEngine = {
  async link(requests, { signal, onStage, ...options } = {}) {
    const { documents, stages, backend } = await askEngine(
      (session, job) => session.link(job, requests, options),
      signal,
    );
    if (useEngineStatus.getState().backend !== backend) useEngineStatus.setState({ backend });
    for (const [stage, milliseconds] of stages) onStage?.(stage, milliseconds);
    if (documents.some(({ mentions }) => mentions.some((mention) => mention.failed))) retryLater();
    return documents;
  },
  explain: (request, options, signal) =>
    askEngine((session, job) => session.explain(job, request, options), signal),
  score: (gold, { onProgress = () => {}, ...options }, signal) =>
    askEngine((session, job) => session.score(job, gold, options, proxy(onProgress)), signal),
  detect: (text, options) => askEngine((session) => session.detect(text, options)),
  async search(query, limit, onUnread) {
    const { entities, unread } = await askUnlessFailed((session) => session.search(query, limit));
    if (unread) onUnread?.(unread);
    return entities;
  },
  resolve: (ref) => askUnlessFailed((session) => session.resolve(ref)),
  resolveQid: (qid) => askUnlessFailed((session) => session.resolveQid(qid)),
  describe: (ref) => askUnlessFailed((session) => session.describe(ref)),
  async addPack(from) {
    const namespace = await askWorker((session) => session.addPack(from));
    switchPack(namespace, true);
    return namespace;
  },
  async removePack(namespace) {
    await askWorker((session) => session.removePack(namespace));
    // Forgets that it was off, too.
    switchPack(namespace, true);
  },
  packFiles: (namespace) => askWorker((session) => session.packFiles(namespace)),
};
