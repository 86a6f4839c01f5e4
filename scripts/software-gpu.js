import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findChromium } from './browser.js';

const DRIVER = 'vk_swiftshader_icd.json';

/** The environment in which Node's WebGPU finds the software adapter that comes with Chromium on Linux. */
export function softwareGpuEnvironment() {
  const chromium = findChromium();
  const folder = [chromium && dirname(realpathSync(chromium)), '/usr/lib/chromium'].find(
    (path) => path && existsSync(join(path, DRIVER)),
  );
  return folder ? { LD_LIBRARY_PATH: folder, VK_DRIVER_FILES: join(folder, DRIVER) } : {};
}
