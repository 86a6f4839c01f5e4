import { describe, expect, it } from 'vitest';
import { fold } from '../text/fold.ts';
import { parseManifest } from './manifest.ts';
import { filler, sketchedPack } from './pack.fixture.ts';
import { Pack } from './pack.ts';
import { idKey, Source } from './records.ts';
import { contentName, PackFileError, verified } from './source.ts';

const SKETCHES = [
  { title: 'Alder Reach', qid: 'Q9', names: { [idKey('Q9')]: {}, reach: { links: 5 } } },
  { title: 'Quillon', names: { 'old quillon': { sources: Source.redirect } } },
  { title: 'QUILLON' },
  { title: 'Wend (river)', label: 'tidal river', names: { reach: { links: 2 } } },
  ...filler(1500),
];

describe('a pack', async () => {
  const { source, manifest } = await sketchedPack(SKETCHES, { core: ['reach'] });
  const titles = async (pack, key) =>
    Promise.all((await pack.lookup(key)).map(async ({ entity }) => (await pack.record(entity)).title));

  it('finds every entity by its title, across shards', async () => {
    const pack = await Pack.open(source);
    expect(manifest.shards.length).toBeGreaterThan(3);
    for (const { title } of SKETCHES) {
      expect((await pack.record(await pack.find(title))).title).toBe(title);
      expect(await titles(pack, fold(title))).toContain(title);
    }
  });

  it('follows redirects and Wikidata ids, but takes no alias for an id', async () => {
    const pack = await Pack.open(source);
    expect(await pack.find('old_Quillon')).toBe(await pack.find('Quillon'));
    expect(await pack.findByKey('Q9')).toBe(await pack.find('Alder Reach'));
    expect(await pack.find('Reach')).toBeUndefined();
  });

  it('answers a name of the core as its shard would, without reading one', async () => {
    const pack = await Pack.open(source);
    source.reads.length = 0;
    expect(await titles(pack, 'reach')).toEqual(['Alder Reach', 'Wend (river)']);
    expect(source.reads).toEqual([]);
    expect(await pack.lookup('reach')).toEqual((await pack.shard(pack.shardOf('reach'))).lookup('reach'));
  });

  it('tries a shard again after it could not be read', async () => {
    const pack = await Pack.open(source);
    const { name } = manifest.shards[pack.shardOf('quillon')];
    const bytes = source.files.get(name);
    source.files.delete(name);
    await expect(pack.lookup('quillon')).rejects.toThrow(PackFileError);
    source.files.set(name, bytes);
    expect(await pack.lookup('quillon')).toHaveLength(2);
  });

  it('refuses a file that is not the one that its name promises', async () => {
    const name = await contentName(Uint8Array.of(1, 2, 3));
    await expect(verified(name, Uint8Array.of(1, 2, 3))).resolves.toHaveLength(3);
    await expect(verified(name, Uint8Array.of(1, 2))).rejects.toThrow(/damaged/);
  });

  it.each([
    ['<!doctype html>', /not JSON/],
    [JSON.stringify({ ...manifest, format: 2 }), /has format 2/],
    [JSON.stringify({ ...manifest, core: { words: { name: '../words', bytes: 1 } } }), /core\.words\.name/],
  ])('says what is wrong with a manifest', (text, message) => {
    expect(() => parseManifest(new TextEncoder().encode(text))).toThrow(message);
  });
});
