import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inflate, inflateAhead } from './inflate.ts';

test('a file that was inflated ahead is not inflated again', async () => {
  await fc.assert(
    fc.asyncProperty(fc.uint8Array({ minLength: 1, maxLength: 200_000, size: 'max' }), async (bytes) => {
      const file = await inflateAhead(gzipSync(bytes));
      file.fill(0, 0, 10);
      expect(Buffer.compare(inflate(file), bytes)).toBe(0);
    }),
    { seed: 1, numRuns: 10 },
  );
});

test.each([
  [10, /cannot be unpacked/],
  [2e9, /Over the limit/],
])('a file that falsely states a size of %d is refused', async (size, message) => {
  const file = gzipSync(new Uint8Array(100_000));
  file.writeUInt32LE(size, file.length - 4);
  await inflateAhead(file);
  expect(() => inflate(file)).toThrow(message);
});
