import { describe, expect, it } from 'vitest';
import { createLinker } from '../linker/create-linker.ts';
import { ownPack, shippedSource } from './own-pack.fixture.ts';

const FILE = `id,name,aliases,description,popularity,related
heron-pump,Heron,,Solar water pump for irrigating farms and crops,5,tarn
heron-band,Heron,,"Rock band whose guitarist and singer record albums, and tour",5,osei
tarn,Tarn Works Ltd,,Factory that casts iron,5,
osei,"Osei, Mira",,Drummer,5,
bill,Apollo,,Billing software that sends invoices to customers and takes payments,5,osei
seat,Valve seat,,Part of a pump,5,
q,quenzaprine,QZ-9,Drug that lowers blood pressure,5,`;
const MODELS = ['combined', 'ncel', 'factor-graph'];

const own = await ownPack(FILE);
const both = await createLinker([shippedSource, own.source], { backend: 'wasm' });
const alone = await createLinker([own.source], { backend: 'wasm' });

/** Each found mention's words, with the id of its first candidate. */
async function linked(linker, text, model = 'combined') {
  const [{ mentions }] = await linker.link([{ text }], { models: [model] });
  return Object.fromEntries(
    mentions.map(({ start, end, predictions }) => [
      text.slice(start, end),
      predictions[model].candidates[0]?.id,
    ]),
  );
}

describe('a pack from an entity file', () => {
  it.each(MODELS)('lets %s tell namesakes apart by their descriptions and relations', async (model) => {
    const farm = 'Farmers pump water to their crops with Heron, which Tarn Works casts for irrigation.';
    const stage = 'Mira Osei joined Heron on tour, where the singer and guitarist played their rock album.';
    expect(await linked(alone, farm, model)).toEqual({ Heron: 'heron-pump', 'Tarn Works': 'tarn' });
    expect(await linked(alone, stage, model)).toEqual({ Heron: 'heron-band', 'Mira Osei': 'osei' });
  });

  it('is linked against together with Wikipedia', async () => {
    const text = 'Doctors in Portugal now prescribe quenzaprine, sold as QZ-9.';
    expect(await linked(both, text)).toEqual({ Portugal: 'Portugal', quenzaprine: 'q', 'QZ-9': 'q' });
    expect(await linked(alone, text)).toEqual({ Portugal: undefined, quenzaprine: 'q', 'QZ-9': 'q' });
  });

  it("lets the context choose between its entity and Wikipedia's famous namesakes", async () => {
    const office = 'Mira Osei says that Apollo sends customers their invoices and takes payments.';
    const myth = 'In mythology, Apollo is the god of music, the son of Zeus and the brother of Artemis.';
    expect(await linked(both, office)).toEqual({ 'Mira Osei': 'osei', Apollo: 'bill' });
    expect(await linked(both, myth)).toMatchObject({ Apollo: 'Apollo' });
  });

  it('knows the plurals of common nouns', async () => {
    expect(await linked(alone, 'The pump needs new valve seats.')).toEqual({ 'valve seats': 'seat' });
  });

  it('finds an entity by its id, with relations that hold both ways', async () => {
    expect(await alone.describe({ namespace: 'things', id: 'tarn' })).toMatchObject({
      title: 'Tarn Works Ltd',
      label: 'Factory that casts iron',
      related: [{ id: 'heron-pump' }],
    });
    expect(await alone.resolve({ namespace: 'things', id: 'TARN' })).toBeUndefined();
  });

  it('is the same whatever the order of the rows and the scale of popularity', async () => {
    const [header, ...rows] = FILE.replaceAll(',5,', ',0.005,').split('\n');
    const { files } = await ownPack([header, ...rows.reverse()].join('\n'));
    expect([...files.keys()]).toEqual([...own.files.keys()]);
  });

  it('prefers the more popular of two namesakes when nothing else tells', async () => {
    const { source } = await ownPack('id,name,popularity\na,Vellum,1\nb,Vellum,90');
    expect(await linked(await createLinker([source], { backend: 'wasm' }), 'Ask Vellum.')).toEqual({
      Vellum: 'b',
    });
  });

  it('names the file when it cannot be read', async () => {
    await expect(ownPack('a,b', 'staff.csv')).rejects.toThrow(/^staff\.csv: No header row/);
  });
});
