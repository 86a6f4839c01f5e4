import { defineConfig } from 'vitest/config';
import { softwareGpuEnvironment } from './scripts/software-gpu.js';

export default defineConfig({
  test: {
    include: ['{src,worker,builder,cli,docs}/**/*.test.{ts,tsx}'],
    testTimeout: 120_000,
    env: softwareGpuEnvironment(),
  },
});
