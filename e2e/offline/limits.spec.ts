import { randomBytes } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';
import { chromiumOptions } from '../../scripts/browser.js';
import { describeLimit, LIMITS, type LimitName } from '../../src/limits.ts';
import { expect, test } from './visit.ts';

// A page or worker that took in what it should refuse would crash here.
test.use({
  launchOptions: {
    ...chromiumOptions,
    args: [...chromiumOptions.args, '--js-flags=--max-old-space-size=256'],
  },
});

const over = (name: LimitName): number => LIMITS[name].most + 1;

/** A zip of 1 MB whose listing says that it unpacks to 1 GB, which deflate can just about do. */
function zipBomb(): Uint8Array {
  const zip = Buffer.from(zipSync({ 'a.txt': new Uint8Array(randomBytes(1e6)) }));
  zip.writeUInt32LE(1e9, zip.lastIndexOf('PK\x01\x02') + 24);
  return new Uint8Array(zip);
}

function zipOfDepth(depth: number): Uint8Array {
  return zipSync(depth === 1 ? { 'a.txt': strToU8('Paris') } : { 'inner.zip': zipOfDepth(depth - 1) });
}

/** A file's name, and the part that it repeats so many times. */
const FILES: [limit: LimitName, name: string, part: string | Uint8Array, times?: number][] = [
  ['importBytes', 'huge.jsonl', 'a'.repeat(1e6), Math.ceil(over('importBytes') / 1e6)],
  ['fileBytes', 'huge.zip', 'PK\x03\x04'.padEnd(1e6), Math.ceil(over('fileBytes') / 1e6)],
  ['documentCharacters', 'long.txt', 'word '.repeat(2e5), 200],
  ['unzippedBytes', 'bomb.zip', zipBomb()],
  ['zipDepth', 'nested.zip', zipOfDepth(over('zipDepth'))],
  ['nesting', 'deep.html', '<div>'.repeat(1e5)],
  ['nesting', 'deep.jsonl', `{"text":"a","x":${'['.repeat(1e5)}${']'.repeat(1e5)}}`],
  [
    'documentMentions',
    'dense.jsonl',
    JSON.stringify({ text: 'a', mentions: Array(over('documentMentions')).fill({ start: 0, end: 1 }) }),
  ],
];

test('input past a limit is refused by name, under a memory cap, and nothing is lost', async ({
  visit,
  page,
}) => {
  await visit.open();
  await visit.decide('Iceland', 'u');
  for (const [limit, name, part, times = 1] of FILES) {
    await test.step(name, async () => {
      await page.evaluate(
        ({ name, part, times }) => {
          const clipboardData = new DataTransfer();
          clipboardData.items.add(new File(Array(times).fill(new Blob([part])), name));
          document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
        },
        { name, part, times },
      );
      await expect(visit.dialog).toContainText(describeLimit(limit));
      await visit.button('Cancel').click();
    });
  }
  await page.evaluate((length) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'a'.repeat(length));
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, over('documentCharacters'));
  await expect(visit.notice(describeLimit('documentCharacters'))).toBeVisible();
  await expect(visit.documents).toHaveCount(1);
  await visit.expectState('Iceland', 'unsure');
});
