import { describe, expect, it } from 'vitest';
import { memoryFile } from '../formats/input-file.ts';
import { Source } from '../formats/source.ts';
import { readEntities } from './entities.ts';
import { namespaceOf } from './namespace.ts';

async function read(content) {
  const problems = [];
  const source = new Source(memoryFile('e', content), ({ line, message }) =>
    problems.push(`${line}: ${message}`),
  );
  return { entities: await readEntities(source), problems };
}

const ENTITIES = [
  {
    id: '007',
    name: 'Tarn, Ltd.',
    aliases: ['Tarn', 'TL'],
    description: 'Casts "big" pumps',
    popularity: 1200.5,
    related: ['b'],
  },
  { id: 'b', name: 'Café 𝔸', aliases: [], description: '', popularity: undefined, related: [] },
];

describe('readEntities', () => {
  it.each([
    [
      'CSV',
      'id,name,aliases,description,popularity,related\n007,"Tarn, Ltd.",Tarn|TL,"Casts ""big"" pumps",1200.5,b\nb,Café 𝔸',
    ],
    [
      'a European spreadsheet',
      '\ufeffOur things;;\r\n;;\r\nTitle;ID;Synonyms;Definition;Count;Related IDs\r\nTarn, Ltd.;007;"Tarn; TL";"Casts\r\n""big"" pumps";1.200,5;b\r\n;;\r\n Café 𝔸 ;b;;;n/a;\r\n',
    ],
    [
      'a data frame',
      `\tid\tname\taliases\tdescription\tpopularity\trelated\n0\t007\tTarn, Ltd.\t['Tarn', 'TL']\tCasts "big" pumps\t1.2005e3\t['b']\n1\tb\tCafé 𝔸\t[]\t\tNaN\t[]\n`,
    ],
    ['JSON Lines', ENTITIES.map((entity) => JSON.stringify(entity)).join('\r\n')],
    ['indented JSON', JSON.stringify(ENTITIES, null, 2)],
  ])('reads %s', async (_, content) => {
    expect(await read(content)).toEqual({ entities: ENTITIES, problems: [] });
  });

  it('reports each bad row by its line, and takes the rest', async () => {
    const rows = ['a,Ash,,', ',Nameless,,', 'b,--,,', 'a,Again,,', 'c,Cedar,many,', 'd,Deal,2,a|zz'];
    const { entities, problems } = await read(`id,name,popularity,related\n${rows.join('\n')}`);
    expect(entities.map(({ id, related }) => [id, related])).toEqual([
      ['a', []],
      ['c', []],
      ['d', ['a']],
    ]);
    expect(problems).toEqual([
      expect.stringMatching(/^3: "Nameless" has no id/),
      expect.stringMatching(/^4: "b" has no name/),
      expect.stringMatching(/^5: The id "a" is already used on line 2/),
      expect.stringMatching(/^6: The popularity "many" is not a number/),
      expect.stringMatching(/^7: No entity has the related id "zz"/),
    ]);
  });

  it('splits related ids at commas, but only warns of commas among aliases', async () => {
    const { entities, problems } = await read('id,name,aliases,related\na,Ash,"Lee, Ash","b, c"\nb,B\nc,C');
    expect(entities[0]).toMatchObject({ aliases: ['Lee, Ash'], related: ['b', 'c'] });
    expect(problems).toEqual([expect.stringContaining('"Lee, Ash" is read as one alias')]);
  });

  it.each([
    ['', /holds no entity/],
    ['id,name\n', /holds no entity/],
    ['a,Ash\nb,Birch', /No header row has a column named "id" and "name"/],
    ['{"id": "d1", "text": "A document"}', /holds no entity/],
    [Uint8Array.of(...new TextEncoder().encode('id,name\na,Caf'), 0xe9), /not UTF-8/],
  ])('refuses a file that gives nothing (%#)', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});

it('names a knowledge base after its file, and never after a built-in one', () => {
  const names = ['data/Our Staff (2).CSV', 'Études', 'wikipedia.tsv', 'own.jsonl'];
  expect(names.map(namespaceOf)).toEqual(['our-staff', 'études', 'wikipedia-entities', 'own-entities']);
  expect(() => namespaceOf('--.csv')).toThrow('needs a name');
});
