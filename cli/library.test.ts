import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { node } from './run.fixture.ts';

const manual = readFileSync('docs/cli-and-library.md', 'utf8');
const inNode = manual.slice(0, manual.indexOf('### In a browser'));
const examples = Array.from(inNode.matchAll(/```js\n([\s\S]*?)```/g), ([, code]) => code);

test('the manual has examples', () => {
  expect(examples.length).toBeGreaterThan(1);
});

test.each(examples.map((code, i) => [i + 1, code]))(
  'example %i prints what its comments say',
  async (_, code) => {
    const promised = Array.from(code.matchAll(/\/\/ → (.*)/g), ([, line]) => `${line}\n`).join('');
    expect(await node(['--input-type=module'], { input: code })).toEqual({
      code: 0,
      stdout: promised,
      stderr: '',
    });
  },
);
