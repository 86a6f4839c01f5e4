import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** Built by `npm install` and `npm run compile`. */
export const MAIN = resolve('dist/cli/main.js');

/** Runs Node as a shell would, and gives what came of it. */
export function node(args, { input = '', cwd = '.' } = {}) {
  return new Promise((done) => {
    const child = execFile(process.execPath, args, { cwd, maxBuffer: 1e8 }, (error, stdout, stderr) =>
      done({ code: error?.code ?? 0, stdout, stderr }),
    );
    child.stdin.on('error', () => {}).end(input);
  });
}

export const referent = (args, options) => node([MAIN, ...args], options);

export const parseLines = (output) =>
  output
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A folder with these files, for as long as the test runs. */
export function folderWith(files, { onTestFinished }) {
  const folder = mkdtempSync(join(tmpdir(), 'referent-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
