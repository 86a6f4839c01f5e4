// Makes sure that the tests have a Chromium or Chrome, whose software GPU the unit tests use too.
import { spawnSync } from 'node:child_process';
import { findChromium, findProgram } from './browser.js';

function run(command) {
  console.log(`No browser was found. Running: ${command}`);
  spawnSync(command, {
    shell: true,
    stdio: 'inherit',
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

// Debian's package comes first where it can, since it also brings the libraries that Chromium needs.
if (!findChromium() && process.getuid?.() === 0 && findProgram('apt-get')) {
  run('apt-get update && apt-get install -y --no-install-recommends chromium');
}
if (!findChromium()) run('npx playwright install --no-shell chromium');
if (!findChromium()) {
  console.error('No browser could be installed. Install Chrome or Chromium, or set CHROMIUM to its path.');
  process.exit(1);
}
