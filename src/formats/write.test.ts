import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { read } from './documents.fixture.ts';
import { FORMATS, WRITE_FORMATS } from './formats.ts';
import { resolveLinks } from './resolve.ts';
import { writeDocuments } from './write.ts';

const FERRY = {
  id: 'ferry',
  text: '😀 Oslo met New York.',
  mentions: [
    { start: 2, end: 6, title: 'Oslo', qid: 'Q585', type: 'LOC' },
    {
      start: 11,
      end: 19,
      title: 'New York (state)',
      probability: 0.5,
      decided: { by: 'ncel', how: 'model' },
    },
  ],
};

async function written(records, options) {
  const { blob, ...summary } = await writeDocuments(records, options);
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const isZip = FORMATS[options.format].write.extension === 'zip';
  const files = isZip
    ? Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, file]) => [name, strFromU8(file)]))
    : {};
  return { ...summary, bytes, files, text: isZip ? Object.values(files).join('') : await blob.text() };
}

test('NIF has what GERBIL reads, in code points and with DBpedia IRIs', async () => {
  const { text } = await written([FERRY], { format: 'nif' });
  expect(text).toContain(`<urn:referent:document:ferry#char=2,6>
  a nif:RFC5147String, nif:String, nif:Phrase ;
  nif:referenceContext <urn:referent:document:ferry#char=0,20> ;
  nif:anchorOf "Oslo"^^xsd:string ;
  nif:beginIndex "2"^^xsd:nonNegativeInteger ;
  nif:endIndex "6"^^xsd:nonNegativeInteger ;
  itsrdf:taIdentRef <http://dbpedia.org/resource/Oslo> ;`);
});

test('WebAnno counts UTF-16 units, escapes underscores and numbers spans of several tokens', async () => {
  const { files } = await written([FERRY], { format: 'webanno' });
  const york = 'https://en.wikipedia.org/wiki/New\\_York\\_(state)[2]\t(suggested)[2]\t';
  expect(files['ferry.tsv'].split('\n')).toEqual([
    '#FORMAT=WebAnno TSV 3.3',
    '#T_SP=de.tudarmstadt.ukp.dkpro.core.api.ner.type.NamedEntity|identifier|value',
    '',
    '',
    '#Text=😀 Oslo met New York.',
    '1-1\t0-2\t😀\t_\t_\t',
    '1-2\t3-7\tOslo\thttps://en.wikipedia.org/wiki/Oslo\tLOC\t',
    '1-3\t8-11\tmet\t_\t_\t',
    `1-4\t12-15\tNew\t${york}`,
    `1-5\t16-20\tYork\t${york}`,
    '1-6\t20-21\t.\t_\t_\t',
    '',
  ]);
});

test('brat counts code points, and says which links have no Wikidata id', async () => {
  const { files, losses } = await written([FERRY], { format: 'brat', identifiers: 'wikidata' });
  expect(files['ferry.ann']).toBe(
    'T1\tLOC 2 6\tOslo\nN1\tReference T1 Wikidata:Q585\tOslo\n' +
      'T2\tEntity 11 19\tNew York\nN2\tReference T2 Wikipedia:New_York_(state)\tNew York (state)\nA3\tSuggested T2\n',
  );
  expect(files['annotation.conf']).toContain('[entities]\nEntity\nLOC\n');
  expect(losses).toContain('1 link with no known Wikidata id, written as Wikipedia.');
});

test('AIDA has a token a line, and an empty line after a sentence but not after a title', async () => {
  const record = {
    id: 'a',
    text: "Dr. Ek's ship sank. Ek swam.",
    mentions: [{ start: 4, end: 6, title: null }],
  };
  const { text } = await written([record], { format: 'aida' });
  expect(text).toBe("-DOCSTART- (a)\nDr\n.\nEk\tB\tEk\t--NME--\n's\nship\nsank\n.\n\nEk\nswam\n.\n\n");
});

test('Label Studio gets decisions as an annotation, and suggestions as a prediction', async () => {
  const [task] = JSON.parse((await written([FERRY], { format: 'label-studio' })).text);
  const linksIn = ([{ result }]) =>
    result.filter(({ type }) => type === 'textarea').flatMap(({ value }) => value.text);
  expect(linksIn(task.annotations)).toEqual(['https://en.wikipedia.org/wiki/Oslo']);
  expect(linksIn(task.predictions)).toEqual(['https://en.wikipedia.org/wiki/New_York_(state)']);
});

test.each(WRITE_FORMATS)('%s can take finished documents only, and decisions only', async (format) => {
  const records = [
    { ...FERRY, finished: true },
    { id: 'draft', text: 'Unfinished' },
  ];
  const { text, documents, suggestions } = await written(records, {
    format,
    finishedOnly: true,
    decisionsOnly: true,
  });
  expect([documents, suggestions]).toEqual([1, 0]);
  expect(text).toContain('Oslo');
  expect(text).not.toMatch(/draft|state/);
});

test.each(['nif', 'aida', 'brat', 'webanno', 'label-studio'])(
  '%s never makes a decision of a guess',
  async (format) => {
    const record = { ...FERRY, mentions: [{ start: 2, end: 6, title: 'Oslo', unsure: true }] };
    const { bytes, losses } = await written([record], { format });
    const { documents } = await read({ [`out.${FORMATS[format].write.extension}`]: bytes });
    expect(documents[0].mentions.filter(({ title, unsure }) => title && !unsure)).toEqual([]);
    expect(losses.includes('1 unsure mention written as undecided.')).toBe(format !== 'brat');
  },
);

test('an export names each kind of loss', async () => {
  const mentions = [
    { start: 1, end: 6, title: 'Oslo', type: 'LOC', note: 'n', decided: { by: 'Ann', how: 'bulk' } },
    { start: 11, end: 19, title: 'New York' },
    { start: 15, end: 19, title: 'York' },
    { start: 7, end: 10 },
  ];
  const { losses } = await written([{ ...FERRY, mentions, extra: { year: 1999 } }], { format: 'aida' });
  expect(losses).toEqual([
    '1 mention left out for overlapping another.',
    '1 undecided mention left out, so as not to pass for NIL.',
    '1 mention trimmed of white space at the ends.',
    '1 document with changed white space.',
    '1 mention written without a type.',
    '1 note left out.',
    '1 decision written without the decider, manner or time.',
    '1 document written without extra fields.',
  ]);
});

test('documents whose ids are one file name all get a file', async () => {
  const records = ['a', 'A', 'a', 'x'.repeat(300), ''].map((id) => ({ id, text: 'Text' }));
  const { files, losses } = await written(records, { format: 'webanno' });
  expect(Object.keys(files)).toEqual([
    'a.tsv',
    'A-2.tsv',
    'a-3.tsv',
    `${'x'.repeat(230)}.tsv`,
    'document.tsv',
  ]);
  expect(losses[0]).toMatch(/^4 documents renamed/);
});

test('CSV quotes what a spreadsheet would run, and has extra fields as columns', async () => {
  const record = { id: '=A1\n+1', text: ' @x', mentions: [{ start: 0, end: 3 }], extra: { '-year': 1999 } };
  const { text, bytes } = await written([record], { format: 'csv' });
  expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  expect(text).toMatch(/,"'-year"\r\n"'=A1\n\+1",false,0,3,"' @x","undecided",+1999\r\n$/);
});

test('a Wikidata id that the pack lacks is kept, and never becomes NIL', async () => {
  const oslo = { namespace: 'wikipedia', id: 'Oslo', title: 'Oslo', qid: 'Q585' };
  const resolver = {
    resolve: async ({ id }) => (id === 'Oslo' ? oslo : undefined),
    resolveQid: async (qid) => (qid === 'Q585' ? oslo : undefined),
  };
  const mentions = [{ qid: 'Q585' }, { qid: 'Q9' }, { title: 'Oslo' }, { title: 'Bergen' }, { title: null }];
  const both = { title: 'Oslo', qid: 'Q585' };
  expect((await resolveLinks({ mentions }, resolver, 'wikidata')).mentions).toEqual([
    both,
    mentions[1],
    both,
    ...mentions.slice(3),
  ]);
});
