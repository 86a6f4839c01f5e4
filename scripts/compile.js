// Builds dist/: the command line and the library with their types, and the page.
import { execSync } from 'node:child_process';
import { chmodSync, rmSync } from 'node:fs';

rmSync('dist', { recursive: true, force: true });
// Standard output is left alone, since `npm pack` prints the tarball's name there.
const stdio = ['ignore', process.stderr, process.stderr];
execSync('tsc -p tsconfig.node.json', { stdio });
execSync('node scripts/bundle-cli.js dist/cli', { stdio });
execSync('vite build --logLevel warn', { stdio });
chmodSync('dist/cli/main.js', 0o755);
