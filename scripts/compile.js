// Builds dist/: the command line and the library with their types, and the page.
import { execSync } from 'node:child_process';
import { chmodSync, copyFileSync, rmSync } from 'node:fs';

rmSync('dist', { recursive: true, force: true });
// Standard output is left alone, since `npm pack` prints the tarball's name there.
const stdio = ['ignore', process.stderr, process.stderr];
execSync('tsc -p tsconfig.node.json', { stdio });
// The library names these by relative URLs, the only kind that every bundler and dev server follows.
for (const name of ['tfjs-backend-wasm.wasm', 'tfjs-backend-wasm-simd.wasm']) {
  copyFileSync(
    new URL(import.meta.resolve(`@tensorflow/tfjs-backend-wasm/dist/${name}`)),
    `dist/src/${name}`,
  );
}
execSync('node scripts/bundle-cli.js dist/cli', { stdio });
execSync('vite build --logLevel warn', { stdio });
chmodSync('dist/cli/main.js', 0o755);
