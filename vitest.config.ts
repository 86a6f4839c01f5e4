import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['{src,worker,builder,cli,docs}/**/*.test.{ts,tsx}'], testTimeout: 120_000 },
});
