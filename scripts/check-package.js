// Installs the package outside the checkout and uses it as a stranger would.
// With no argument it checks `npm pack`'s tarball of what is built; give it a git URL to check that.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from '@playwright/test';
import { build, createServer, preview } from 'vite';
import { chromiumOptions } from './browser.js';

const TEXT = 'The train left Paris and crossed France.';
const folder = mkdtempSync(join(tmpdir(), 'referent-package-'));
const command = join(folder, 'node_modules/.bin/referent');
const vite = { root: folder, configFile: false, logLevel: 'error' };
const address = { host: '127.0.0.1', port: 0 };

function run(program, args, options) {
  return execFileSync(program, args, {
    cwd: folder,
    encoding: 'utf8',
    stdio: ['pipe', 'pipe', 'inherit'],
    ...options,
  });
}

function install() {
  const pack = () =>
    run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder], { cwd: '.' });
  cpSync('scripts/package-user', folder, { recursive: true });
  run('npm', [
    'install',
    '--prefer-offline',
    '--omit=optional',
    '--no-audit',
    '--no-fund',
    process.argv[2] ?? join(folder, pack().trim()),
  ]);
}

function link() {
  const { mentions } = JSON.parse(run(command, ['link', '-'], { input: TEXT }));
  assert.ok(mentions.some(({ title }) => title === 'Paris'));
}

async function serve() {
  const server = spawn(command, ['serve', '--port', '0'], {
    cwd: folder,
    stdio: ['ignore', 'inherit', 'pipe'],
  });
  try {
    const [line] = await once(createInterface(server.stderr), 'line', {
      signal: AbortSignal.timeout(60_000),
    });
    const [url] = line.match(/http:\/\/[\w.]+:\d+/) ?? assert.fail(line);
    assert.match(await (await fetch(url)).text(), /referent-version/);
    assert.equal((await (await fetch(`${url}/model-shards/manifest.json`)).json()).namespace, 'wikipedia');
  } finally {
    server.kill();
  }
}

function site() {
  run(command, ['site', 'public/demo']);
  assert.match(readFileSync(join(folder, 'public/demo/index.html'), 'utf8'), /referent-version/);
  assert.ok(existsSync(join(folder, 'public/demo/model-shards/manifest.json')));
}

function types() {
  for (const config of ['tsconfig.json', 'tsconfig.page.json']) {
    run(resolve('node_modules/.bin/tsc'), ['-p', config], { stdio: 'inherit' });
  }
}

function libraryInNode() {
  assert.match(run('node', ['node.js']), /Paris/);
}

async function libraryInViteBuild() {
  await build(vite);
  await seeLinks(await preview({ ...vite, preview: address }));
}

async function libraryInViteDevServer() {
  await seeLinks(await (await createServer({ ...vite, server: address })).listen());
}

async function seeLinks(server) {
  const browser = await chromium.launch(chromiumOptions);
  try {
    const page = await browser.newPage();
    const failed = new Promise((_, reject) => page.on('pageerror', reject));
    await page.goto(server.resolvedUrls.local[0]);
    await Promise.race([failed, page.getByText('Paris').waitFor({ timeout: 120_000 })]);
  } finally {
    await browser.close();
    await server.close();
  }
}

const commands = [link, serve, site];
const library = [types, libraryInNode, libraryInViteBuild, libraryInViteDevServer];
try {
  for (const check of [install, ...commands, ...library]) {
    await check();
    console.log(`ok ${check.name}`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
