import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

/** The first of `names` that is an installed program, looked for on the PATH unless it is a path itself. */
export function findProgram(...names) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin'];
  return names
    .flatMap((name) => (/[/\\]/.test(name) ? [name] : folders.map((folder) => join(folder, name))))
    .find((path) => existsSync(path));
}

export function findChromium() {
  return (
    process.env.CHROMIUM ??
    findProgram(
      'chromium',
      'google-chrome',
      'google-chrome-stable',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
      chromium.executablePath(),
    )
  );
}

export function findFirefox() {
  return findProgram('firefox-esr', 'firefox', '/Applications/Firefox.app/Contents/MacOS/firefox');
}

/** Playwright itself turns off background networking, component updates and sync. */
export const chromiumOptions = {
  executablePath: findChromium(),
  args: [
    // A software adapter, so that real WGSL runs where there is no GPU.
    '--enable-unsafe-webgpu',
    '--use-webgpu-adapter=swiftshader',
    '--disable-quic',
    // This machine under a name that, unlike 127.0.0.1, is no secure context.
    '--host-resolver-rules=MAP plain.test 127.0.0.1',
  ],
};
