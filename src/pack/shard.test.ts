import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fold } from '../text/fold.ts';
import { Columns, packColumns } from './columns.ts';
import { isKeyBefore, isTitleBefore } from './key-order.ts';
import { Shard } from './shard.ts';
import { COUNT, MAX_ENTITIES } from './shard-layout.ts';
import { encodeShard } from './shard-writer.ts';
import { packStrings, Strings } from './strings.ts';

const seeded = { seed: 1, numRuns: 60 };
const text = fc.string({ unit: 'grapheme', maxLength: 12 });
const byte = fc.nat(255);
const index = fc.nat(MAX_ENTITIES - 1);
const codes = fc.uint8Array({ minLength: 3, maxLength: 3 });

describe('the codecs of a shard', () => {
  it('give back any columns', () => {
    const law = fc.property(fc.array(fc.uint8Array({ maxLength: 200, max: 3, size: 'max' })), (columns) => {
      const read = new Columns(packColumns(columns));
      expect(columns.map((_, i) => read.bytes(i))).toEqual(columns);
    });
    fc.assert(law, seeded);
  });

  it('give back strings that share a prefix of any length', () => {
    const law = fc.property(
      fc.string({ unit: 'grapheme', maxLength: 40, size: 'max' }),
      fc.array(text, { maxLength: 30, size: 'max' }),
      (prefix, ends) => {
        const strings = ends.flatMap((end) => [prefix + end, end]).sort();
        const read = new Strings(packStrings(strings), strings.length);
        expect(strings.map((_, i) => read.get(i))).toEqual(strings);
      },
    );
    fc.assert(law, seeded);
  });

  it('find a key among stored names and titles where comparing their strings would', () => {
    const name = fc.string({ unit: fc.constantFrom(..."abB1 .-&'(é"), maxLength: 6 });
    const law = fc.property(fc.array(name, { maxLength: 50, size: 'max' }), name, (names, sought) => {
      const titles = names.sort((a, b) => Number(fold(a) > fold(b)) - Number(fold(a) < fold(b)));
      const keys = titles.map(fold);
      for (const key of [fold(sought), `${fold(sought)} `, ...keys]) {
        const before = keys.filter((other) => other < key).length;
        expect(new Strings(packStrings(titles), titles.length).search(key, isTitleBefore)).toBe(before);
        expect(new Strings(packStrings(keys), keys.length).search(key, isKeyBefore)).toBe(before);
      }
    });
    fc.assert(law, seeded);
  });

  it('refuse a file that is not gzip', () => {
    expect(() => new Columns(Uint8Array.of(1, 2, 3, 4, 9, 0, 0, 0))).toThrow(/cannot be unpacked/);
  });

  it('keep a count to within a fifth, and a small one exactly', () => {
    for (let count = 0; count < 8; count++) expect(COUNT.decode(COUNT.encode(count))).toBe(count);
    const law = fc.property(
      fc.nat(1e9),
      (count) => Math.abs(COUNT.decode(COUNT.encode(count)) - count) <= count / 5,
    );
    fc.assert(law, seeded);
  });

  it('give back entities and names', () => {
    const entity = fc.record({
      title: text,
      id: text,
      label: text,
      qid: text,
      flags: byte,
      views: fc.nat(3),
      links: fc.nat(7),
      titleLinks: fc.nat(7),
      pageRank: fc.nat(3),
      topic: byte,
      vector: fc.option(codes, { nil: undefined }),
      sense: fc.option(codes, { nil: undefined }),
      related: fc.array(fc.record({ entity: index, weight: fc.constantFrom(1 / 4096, 255 / 4096) })),
      terms: fc.array(fc.nat(65535)),
    });
    const entry = fc.record({
      entity: index,
      links: fc.nat(7),
      gold: byte,
      sources: fc.nat(2047),
      fame: byte,
      topic: byte,
    });
    const name = fc.record({ key: text, entries: fc.array(entry) });
    const law = fc.property(index, fc.array(entity), fc.array(name), (firstEntity, drawn, names) => {
      const entities = drawn.map((record) => ({ ...record, sense: record.vector && record.sense }));
      const shard = new Shard(encodeShard({ firstEntity, entities, names }), firstEntity);
      expect(entities.map((_, row) => shard.entity(row))).toEqual(entities);
      expect(names.map((_, row) => ({ key: shard.keys.get(row), entries: shard.entries(row) }))).toEqual(
        names,
      );
    });
    fc.assert(law, seeded);
  });
});
