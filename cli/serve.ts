import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import type { Command } from 'commander';
import { InputError, messageOf } from '../src/input-error.ts';
import { type EngineOptions, openLinker, withEngineOptions } from './open-linker.ts';
import { numberThat } from './option-values.ts';
import { SHIPPED_PACK } from './pack-folder.ts';
import { say } from './progress.ts';
import { createApp } from './server/app.ts';
import { PAGE_FOLDER, siteFiles } from './site-files.ts';

interface Options extends EngineOptions {
  port: number;
  host?: string;
}

const LOOPBACK = '127.0.0.1';
/** Spotlight's clients may put a whole article in the query. */
const HEADER_BYTES = 250_000;
const parsePort = numberThat(
  'from 0 to 65535',
  (port) => Number.isInteger(port) && port >= 0 && port < 65_536,
);

export function register(program: Command): void {
  const command = program
    .command('serve')
    .description('serve the page, with JSON, GERBIL and DBpedia Spotlight endpoints')
    .option('--port <number>', 'the port; 0 takes any free one', parsePort, 4280)
    .option('--host <address>', 'listen here, and answer to any host name (default: this machine only)');
  withEngineOptions(command).action(run);
}

async function run(options: Options): Promise<void> {
  const { port, host, pack: [pack] = [SHIPPED_PACK] } = options;
  const site = await siteFiles({ page: PAGE_FOLDER, pack });
  // Opened before listening, so that a copy that answers at all can link.
  const linker = await openLinker(options);
  const app = createApp({ site, linker, localOnly: host === undefined });
  const server = serve({
    fetch: app.fetch,
    port,
    hostname: host ?? LOOPBACK,
    serverOptions: { maxHeaderSize: HEADER_BYTES },
  });
  await once(server, 'listening').catch((error: unknown) => {
    throw new InputError(`Cannot listen (${messageOf(error)}). Choose another --port or --host.`);
  });
  const { address, port: chosen } = server.address() as AddressInfo;
  say(
    `Referent is at http://${address.includes(':') ? `[${address}]` : address}:${chosen}/ (Ctrl+C stops it)`,
  );
}
