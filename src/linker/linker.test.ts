import { describe, expect, it } from 'vitest';
import { FEATURES, featureIndex } from '../candidates/features.ts';
import { filler, sketchedPack } from '../pack/pack.fixture.ts';
import { Flag, Source } from '../pack/records.ts';
import { createLinker } from './create-linker.ts';

const SKETCHES = [
  { title: 'Alder Reach', flags: Flag.place, names: { reach: { links: 6 } } },
  { title: 'Alder Reach Rowing Club', flags: Flag.team, related: ['Wend (river)'] },
  { title: 'Wend (river)', names: { wend: { sources: Source.bare }, reach: { links: 2 } } },
  { title: 'Wend, Ohio', names: { wend: { sources: Source.bare } } },
  { title: 'Quillon Harbour Trust' },
  { title: 'Skiff', names: { 'little boat': { sources: 0, gold: 1 } } },
  ...filler(1500),
];
const wikipedia = (id) => ({ namespace: 'wikipedia', id });

/** A request from a text whose mentions stand in square brackets. */
function marked(markup, ...details) {
  const mentions = [...markup.matchAll(/\[(.*?)\]/gs)].map((match, i) => {
    const start = match.index - 2 * i;
    return { start, end: start + match[1].length, ...details[i] };
  });
  return { text: markup.replace(/[[\]]/g, ''), mentions };
}

async function open(options?) {
  const { source, manifest } = await sketchedPack(SKETCHES, options);
  return { source, manifest, engine: await createLinker([source], { backend: 'wasm' }) };
}

const { engine } = await open();

async function link(request, linker = engine) {
  return (await linker.link([request], { models: ['prior'] }))[0].mentions;
}

const titlesOf = (mention) => mention.predictions.prior.candidates.map(({ title }) => title);

async function feature(request, mention, title, name) {
  const { batch, mentions } = await engine.prepare([request]);
  const slot = mentions[mention].candidates.findIndex((candidate) => candidate.title === title);
  expect(slot).not.toBe(-1);
  return batch.features[(mention * batch.slots + slot) * FEATURES.length + featureIndex(name)];
}

describe('candidates', () => {
  it.each([
    ['[ALDER\nreach]', 'Alder Reach'],
    ["[Alder Reach's] quay", 'Alder Reach'],
    ['[the Quillon Harbour Trust]', 'Quillon Harbour Trust'],
    ['two [skiffs]', 'Skiff'],
    ['[Quillon Harbor Trust]', 'Quillon Harbour Trust'],
    ['[Quillon Harbour]', 'Quillon Harbour Trust'],
    ['[Reach Alder]', 'Alder Reach'],
    ['the [Trust], that is the [Quillon Harbour Trust]', 'Quillon Harbour Trust'],
    ['the [Trust], that is the Quillon Harbour Trust', 'Quillon Harbour Trust'],
    ['[QHT], or Quillon Harbour Trust (QHT)', 'Quillon Harbour Trust'],
    ['[QHT] and [Quillon Harbour Trust]', 'Quillon Harbour Trust'],
  ])('of %j hold %j', async (markup, title) => {
    expect(titlesOf((await link(marked(markup)))[0])).toContain(title);
  });

  it('are none for an unknown name, or for a span without a word', async () => {
    for (const mention of await link(marked('[Trust] [?!] [Vexmoor]'))) {
      expect(mention.predictions.prior).toMatchObject({ answer: null, candidates: [] });
    }
  });

  it("forget an annotated document's own names for training", async () => {
    const request = marked('a [little boat]');
    const document = { id: 'a', text: request.text, mentions: [{ ...request.mentions[0], title: 'Skiff' }] };
    const unseen = await engine.countUnseen([document]);
    expect((await engine.retrieve([request]))[0].ids).toEqual([await engine.idOf(wikipedia('Skiff'))]);
    expect((await engine.retrieve([request], { unseen }))[0].ids).toEqual([]);
  });
});

describe('features', () => {
  it('see a qualifier that follows the mention', async () => {
    const request = marked('the [Wend] river');
    expect(await feature(request, 0, 'Wend (river)', 'qualifierAfter')).toBe(1);
    expect(await feature(request, 0, 'Wend, Ohio', 'qualifierAfter')).toBe(0);
  });

  it("see a link from another mention's candidate", async () => {
    const request = marked('[Wend] and [Alder Reach Rowing Club]');
    expect(await feature(request, 0, 'Wend (river)', 'linksIn')).toBeGreaterThan(0);
    expect(await feature(request, 0, 'Wend, Ohio', 'linksIn')).toBe(0);
  });
});

describe('decisions', () => {
  it('are certain, even for NIL or an entity that no pack has', async () => {
    const fixed = [wikipedia('Skiff'), null, { namespace: 'mine', id: '7' }];
    const mentions = await link(marked('[Wend] [Reach] [Skiff]', ...fixed.map((ref) => ({ fixed: ref }))));
    expect(mentions.map(({ predictions }) => predictions.prior)).toMatchObject(
      fixed.map((answer) => ({ answer, probability: 1 })),
    );
  });

  it('are offered for the same name, in this text and in others', async () => {
    const skiff = wikipedia('Skiff');
    expect(titlesOf((await link(marked('[Wend], [Wend]', { fixed: skiff })))[1])).toContain('Skiff');
    expect(titlesOf((await link(marked('[Wend]', { remembered: [skiff] })))[0])).toContain('Skiff');
  });
});

describe('linking', () => {
  it("answers in the request's order, however long the document is", async () => {
    const { text, mentions } = marked('[Skiff] at [Reach]. '.repeat(700));
    const linked = await link({ text, mentions: mentions.reverse() });
    expect(linked.map(({ start }) => start)).toEqual(mentions.map(({ start }) => start));
    expect(linked.map((mention) => titlesOf(mention)[0])).toEqual(
      mentions.map((_, i) => (i % 2 ? 'Skiff' : 'Alder Reach')),
    );
  });

  it('takes an empty text, and refuses a span outside the text', async () => {
    expect(await link({ text: '', mentions: [] })).toEqual([]);
    await expect(link({ text: 'Wend', mentions: [{ start: 2, end: 9 }] })).rejects.toThrow(/2–9/);
  });

  it('fails only the mentions whose shard is missing, and links them once it is back', async () => {
    const { engine: offline, source, manifest } = await open({ core: ['reach'] });
    const files = new Map(source.files);
    for (const { name } of manifest.shards) source.files.delete(name);
    const request = marked('a [skiff] at [Reach]');
    const [skiff, reach] = await link(request, offline);
    expect(skiff).toEqual({
      start: 2,
      end: 7,
      failed: expect.stringContaining('is missing'),
      predictions: {},
    });
    expect(titlesOf(reach)).toEqual(['Alder Reach', 'Wend (river)']);
    source.files = files;
    expect(await link(request, offline)).toEqual(await link(request));
  });

  it('offers the entities of every pack, each under its own namespace', async () => {
    const own = await sketchedPack([{ title: 'Skiff', id: 'boat-1' }], { namespace: 'fleet' });
    const both = await createLinker([(await open()).source, own.source], { backend: 'wasm' });
    const [{ predictions }] = await link(marked('[Skiff]'), both);
    expect(predictions.prior.candidates).toMatchObject([
      wikipedia('Skiff'),
      { namespace: 'fleet', id: 'boat-1' },
    ]);
  });
});
