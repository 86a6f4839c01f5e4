import { readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getMimeType } from 'hono/utils/mime';
import { type SiteFiles, type SiteParts, siteFiles } from '../cli/site-files.ts';
import { PAGE_FILE } from '../src/site/layout.ts';

export const PARTS = {
  page: process.env.E2E_PAGE ?? 'dist/page',
  pack: process.env.E2E_PACK ?? 'model-shards',
};

export function site(parts: Partial<SiteParts> = {}): Promise<SiteFiles> {
  return siteFiles({ ...PARTS, ...parts });
}

/** Answers a request in the host's place, by returning true. `bytes` is the right answer. */
export type Fault = (path: string, response: ServerResponse, bytes?: Uint8Array) => boolean | undefined;

/** The plainest static host: no ranges, no compression, no caching headers. It serves the pack where it lies. */
export class Host {
  /** By the path that each is served at, such as `/` or `/demo/`. */
  readonly sites = new Map<string, SiteFiles>();
  readonly requests: IncomingMessage[] = [];
  fault?: Fault;
  /** Drops every connection, as if the network were off. */
  down = false;
  private readonly server = createServer((request, response) => this.answer(request, response));

  get origin(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** The names of the pack files asked for so far, the manifest aside. */
  get shardRequests(): string[] {
    return this.requests.flatMap(({ url }) => url?.match(/\w+\.bin$/) ?? []);
  }

  listen(): Promise<void> {
    return new Promise((resolve) => this.server.listen(0, '127.0.0.1', resolve));
  }

  close(): void {
    this.server.close();
    this.server.closeAllConnections();
  }

  private answer(request: IncomingMessage, response: ServerResponse): void {
    if (this.down) return void response.destroy();
    this.requests.push(request);
    const path = new URL(request.url ?? '', this.origin).pathname.replace(/\/$/, `/${PAGE_FILE}`);
    const file = Array.from(
      this.sites,
      ([at, files]) => path.startsWith(at) && files.get(path.slice(at.length)),
    ).find(Boolean);
    const bytes = typeof file === 'string' ? readFileSync(file) : file || undefined;
    if (this.fault?.(path, response, bytes)) return;
    response.writeHead(bytes ? 200 : 404, {
      'content-type': getMimeType(path) ?? 'application/octet-stream',
    });
    response.end(bytes);
  }
}

/** Runs some code in each worker before the worker's own. */
export function beforeWorker(host: Host, code: string): void {
  host.fault = (path, response, bytes) =>
    /\/main-.*\.js$/.test(path) &&
    !!response.setHeader('content-type', 'text/javascript').end(`${code};${bytes}`);
}
