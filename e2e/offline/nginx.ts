import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { findProgram } from '../../scripts/browser.js';
import { Host } from '../host.ts';

export const NGINX = findProgram('nginx');

export async function freePort(): Promise<number> {
  const host = new Host();
  await host.listen();
  const { port } = new URL(host.origin);
  host.close();
  return Number(port);
}

/** Serves `folder`/www with nginx's defaults, and gives the function that stops it. */
export async function startNginx(folder: string, port: number): Promise<() => Promise<void>> {
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (use) => `${use}_temp_path tmp;`,
  );
  const config = `
    daemon off;
    master_process off;
    pid nginx.pid;
    events {}
    http {
      types { text/html html; text/css css; application/javascript js; image/svg+xml svg; image/png png; }
      default_type application/octet-stream;
      access_log off;
      ${temporary.join(' ')}
      server { listen 127.0.0.1:${port}; root www; }
    }`;
  writeFileSync(join(folder, 'nginx.conf'), config);
  const nginx = spawn(NGINX, ['-p', folder, '-c', 'nginx.conf', '-e', 'error.log'], { stdio: 'inherit' });
  const ended = once(nginx, 'exit');
  await expect(() => fetch(`http://127.0.0.1:${port}/`)).toPass({ timeout: 30_000 });
  return async () => {
    nginx.kill();
    await ended;
  };
}
