import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { serve } from '@hono/node-server';
import { type Command, InvalidArgumentError } from 'commander';
import { InputError, messageOf } from '../src/input-error.ts';
import { type Linker, WIKIPEDIA } from '../src/linker/types.ts';
import { type EngineOptions, openLinker, withEngineOptions } from './open-linker.ts';
import { SHIPPED_PACK } from './pack-folder.ts';
import { say } from './progress.ts';
import { createApp } from './server/app.ts';
import { PAGE_FOLDER, siteFiles } from './site-files.ts';

interface Options extends EngineOptions {
  port: number;
  host?: string;
}

const LOOPBACK = '127.0.0.1';

export function register(program: Command): void {
  const command = program
    .command('serve')
    .description('serve the page, with JSON, GERBIL and DBpedia Spotlight endpoints')
    .option('--port <number>', 'the port; 0 takes any free one', parsePort, 4280)
    .option('--host <address>', 'listen here, and answer to any host name (default: this machine only)');
  withEngineOptions(command).action(run);
}

function parsePort(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535)
    throw new InvalidArgumentError('It must be from 0 to 65535.');
  return Number(value);
}

async function run(options: Options): Promise<void> {
  const { port, host, pack: [pack] = [WIKIPEDIA] } = options;
  const site = await siteFiles({ page: PAGE_FOLDER, pack: pack === WIKIPEDIA ? SHIPPED_PACK : pack });
  // The page has its own engine, so this one starts with the first request that needs it.
  let opening: Promise<Linker> | undefined;
  const linker = (): Promise<Linker> => {
    opening ??= openLinker(options);
    return opening;
  };
  const app = createApp({ site, linker, localOnly: host === undefined });
  const server = serve({ fetch: app.fetch, port, hostname: host ?? LOOPBACK });
  await once(server, 'listening').catch((error: unknown) => {
    throw new InputError(`Cannot listen (${messageOf(error)}). Choose another --port or --host.`);
  });
  const { address, port: chosen } = server.address() as AddressInfo;
  say(
    `Referent is at http://${address.includes(':') ? `[${address}]` : address}:${chosen}/ (Ctrl+C stops it)`,
  );
}
