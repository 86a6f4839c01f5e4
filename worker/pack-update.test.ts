import fc from 'fast-check';
import { expect, test } from 'vitest';
import { filesToCarryOver } from './pack-update.ts';

const LETTERS = [...'abcdefghij'];

function manifestOf(label, keys) {
  const shards = ['', ...keys].map((key) => ({ name: `${label}-${key}`, key }));
  return { core: { words: { name: `${label}-words` } }, weights: {}, shards };
}

const holder = ({ shards }, key) => shards.findLast((shard) => shard.key <= key).name;

test('a first installation takes the core alone', () => {
  expect(filesToCarryOver(manifestOf('new', ['c']), undefined, new Set())).toEqual([{ name: 'new-words' }]);
});

test('an update takes exactly the shards that hold a key which was kept', () => {
  const keys = fc.subarray(LETTERS);
  fc.assert(
    fc.property(keys, keys, keys, (oldKeys, newKeys, used) => {
      const [old, next] = [manifestOf('old', oldKeys), manifestOf('new', newKeys)];
      const kept = new Set(used.map((key) => holder(old, key)));
      const keptKeys = ['', ...LETTERS].filter((key) => kept.has(holder(old, key)));
      const expected = new Set(['new-words', ...keptKeys.map((key) => holder(next, key))]);
      expect(new Set(filesToCarryOver(next, old, kept).map(({ name }) => name))).toEqual(expected);
    }),
    { seed: 1 },
  );
});
