import { readFile } from 'node:fs/promises';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { compress } from 'hono/compress';
import { cors } from 'hono/cors';
import { getMimeType } from 'hono/utils/mime';
import { InputError } from '../../src/input-error.ts';
import { describeLimit, LIMITS } from '../../src/limits.ts';
import type { Linker } from '../../src/linker/types.ts';
import { PAGE_FILE } from '../../src/site/layout.ts';
import { say } from '../progress.ts';
import type { SiteFiles } from '../site-files.ts';
import { gerbil, json } from './documents.ts';
import { spotlight } from './spotlight.ts';

export interface AppParts {
  site: SiteFiles;
  linker: Linker;
  /** Refuses requests that are addressed to, or come from a page of, any other machine. */
  localOnly: boolean;
}

const LOCAL_ORIGIN = /^https?:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?$/;
const NAMED_BY_CONTENT = /^assets\/|\.bin$/;

/** A web page can point its own name at loopback, and would then read a private pack. */
const onlyLocal: MiddlewareHandler = async (context, next) => {
  const origins = [new URL(context.req.url).origin, context.req.header('origin') ?? []].flat();
  if (origins.every((origin) => LOCAL_ORIGIN.test(origin))) return next();
  return context.json(
    { error: 'This server answers to localhost only. Start it with --host to open it.' },
    403,
  );
};

async function siteFile(context: Context, site: SiteFiles): Promise<Response> {
  const path = context.req.path.slice(1) || PAGE_FILE;
  const file = site.get(path);
  if (!file) return context.notFound();
  return context.body(
    (typeof file === 'string' ? await readFile(file) : file) as Uint8Array<ArrayBuffer>,
    200,
    {
      'content-type': getMimeType(path) ?? 'application/octet-stream',
      'cache-control': NAMED_BY_CONTENT.test(path) ? 'public, max-age=31536000, immutable' : 'no-cache',
    },
  );
}

/** It keeps nothing between requests, and logs no text. */
export function createApp({ site, linker, localOnly }: AppParts): Hono {
  const app = new Hono();
  if (localOnly) app.use(onlyLocal);
  app.use(cors({ origin: (origin) => (LOCAL_ORIGIN.test(origin) ? origin : null) }));
  app.use(async (context, next) => {
    context.header('x-content-type-options', 'nosniff');
    await next();
  });
  app.use(
    bodyLimit({
      maxSize: LIMITS.requestBytes.most,
      onError: (context) => context.json({ error: describeLimit('requestBytes') }, 413),
    }),
  );
  app.post('/link', (context) => json(context, linker));
  app.post('/gerbil', (context) => gerbil(context, linker));
  app.on(['GET', 'POST'], '/rest/annotate', (context) => spotlight(context, linker));
  app.on('GET', ['/link', '/gerbil'], (context) =>
    context.json({ error: 'Send the documents by POST.' }, 405, { allow: 'POST' }),
  );
  app.get('*', compress(), (context) => siteFile(context, site));
  app.notFound((context) => context.json({ error: 'There is nothing at this path.' }, 404));
  app.onError((error, context) => {
    if (error instanceof InputError) return context.json({ error: error.message }, 400);
    say(`referent: ${error.message}`);
    return context.json({ error: 'The server could not answer. Its log says why.' }, 500);
  });
  return app;
}
