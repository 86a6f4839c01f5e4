import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ownPack, shipped } from '../custom/own-pack.fixture.ts';
import { Pack } from '../pack/pack.ts';
import { PackFileError } from '../pack/source.ts';
import { search } from './search.ts';
import { nearPrefixes } from './search-index.ts';

async function titles(pack, query, limit = 5) {
  return (await search(pack, query, limit)).map(({ entity }) => entity.title);
}

/** Edit distance, in which swapping neighbours is one edit. */
function edits(a, b) {
  if (!a || !b) return a.length + b.length;
  if (a[0] === b[0]) return edits(a.slice(1), b.slice(1));
  const swapped = a[0] === b[1] && a[1] === b[0] ? edits(a.slice(2), b.slice(2)) : 9;
  return 1 + Math.min(edits(a.slice(1), b), edits(a, b.slice(1)), edits(a.slice(1), b.slice(1)), swapped);
}

it('walks to exactly the keys that begin within one edit of the query', () => {
  const word = (minLength) => fc.string({ unit: fc.constantFrom('a', 'b', 'c'), minLength, maxLength: 5 });
  const law = fc.property(fc.array(word(1), { maxLength: 30 }), word(3), (unsorted, query) => {
    const keys = unsorted.toSorted();
    const ranges = nearPrefixes(keys, query, 1);
    keys.forEach((key, at) => {
      const least = Math.min(...[...key].map((_, end) => edits(query, key.slice(0, end + 1))));
      const found = ranges.filter(({ from, to }) => from <= at && at < to).map((range) => range.edits);
      expect(Math.min(2, ...found)).toBe(Math.min(2, least));
    });
  });
  fc.assert(law, { seed: 1, numRuns: 200 });
});

describe('search of the shipped pack', () => {
  it.each([
    ['paris', 'Paris'],
    ['albert eins', 'Albert Einstein'],
    ['einstein', 'Albert Einstein'],
    ['SAO PAULO', 'São Paulo'],
    ['usa', 'United States'],
    ['shakespaere', 'William Shakespeare'],
    ['nelsn mandela', 'Nelson Mandela'],
    ['origin species', 'On the Origin of Species'],
    ['williams tennis', 'Serena Williams'],
    ['mercury planet', 'Mercury (planet)'],
  ])('puts the obvious entity first for %j', async (query, title) => {
    expect((await titles(shipped, query))[0]).toBe(title);
  });

  it.each(['', '  ', '?!', '\u0000', 'qzx'.repeat(10_000)])(
    'finds nothing for nonsense (%#)',
    async (query) => {
      expect(await titles(shipped, query)).toEqual([]);
    },
  );
});

describe('search of a pack of many shards', async () => {
  const filler = Array.from({ length: 6000 }, (_, i) => `f${i},${(i * 7919).toString(36)} item,,1`);
  const rows = ['K-17,Marsh Harrier Pump,Harrier,50', 'K-18,Marsh Harbour,,2', 'K-19,Marsh,,1', ...filler];
  const own = await ownPack(`id,name,aliases,popularity\n${rows.join('\n')}`);

  it('ranks by popularity, finds ids and keeps to the limit', async () => {
    expect(await titles(own.pack, 'marsh har', 2)).toEqual(['Marsh Harrier Pump', 'Marsh Harbour']);
    expect(await titles(own.pack, 'K-18', 1)).toEqual(['Marsh Harbour']);
  });

  it('reads one shard while a name is typed', async () => {
    const pack = await Pack.open(own.source);
    own.reads.length = 0;
    for (const query of ['mar', 'mars', 'marsh', 'marsh h', 'marsh harr']) await titles(pack, query, 1);
    expect(pack.manifest.shards.length).toBeGreaterThan(2);
    expect(own.reads).toHaveLength(1);
  });

  it('answers from the core when no shard can be read, and says so if that gives nothing', async () => {
    const pack = await Pack.open(own.source);
    for (const { name } of pack.manifest.shards) own.files.delete(name);
    expect(await titles(pack, 'marsh harb', 1)).toEqual(['Marsh Harbour']);
    await expect(titles(pack, 'unheard of')).rejects.toBeInstanceOf(PackFileError);
    const reasons = [];
    expect(await search(pack, 'marsh harb', 1, (why) => reasons.push(why))).toHaveLength(1);
    expect(await search(pack, 'unheard of', 1, (why) => reasons.push(why))).toEqual([]);
    expect(reasons).toHaveLength(2);
  });
});
