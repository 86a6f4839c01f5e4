import { describe, expect, test } from 'vitest';
import { lines, read, wordsOf } from './documents.fixture.ts';

/** Each mention's words, with its other fields. */
const mentionsOf = (document) =>
  document.mentions.map(({ start, end, ...fields }) => [wordsOf(document, { start, end }), fields]);

async function only(files, format, options) {
  const { documents, formats, problems } = await read(files, options);
  expect(formats).toEqual([format]);
  expect(documents).toHaveLength(1);
  return { ...documents[0], mentions: mentionsOf(documents[0]), problems };
}

describe('our JSON Lines', () => {
  test('tells NIL from undecided, and a suggestion from a decision', async () => {
    const mentions = [
      { start: 2, end: 3, title: null },
      { start: 3, end: 4 },
      { start: 4, end: 5, title: 'C', probability: 0.9 },
    ];
    expect((await only({ 'a.jsonl': lines({ text: '😀 abc', mentions }) }, 'jsonl')).mentions).toEqual([
      ['a', { title: null }],
      ['b', {}],
      ['c', { title: 'C', probability: 0.9, decided: { by: 'model', how: 'model' } }],
    ]);
  });

  test('reports each bad line and span, and the rest comes in', async () => {
    const mentions = [
      { start: 0, end: 9 },
      { start: 2, end: 2 },
      { start: 0.5, end: 1 },
      7,
      { start: 0, end: 1, title: 5 },
      { start: 0, end: 4 },
    ];
    const file = `{"text": "cut\n${lines({ id: 'd', text: 'Oslo', mentions }, [1], { txt: '' }, { text: 1 }, { text: '' })}`;
    const { documents, problems } = await read({ 'a.jsonl': file });
    expect(documents).toEqual([
      { id: 'd', text: 'Oslo', mentions: [{ start: 0, end: 4 }] },
      { id: 'a-2', text: '' },
    ]);
    expect(problems).toEqual([
      expect.stringContaining('error a.jsonl, line 1: Not valid JSON'),
      'error a.jsonl, line 2: A title is a string or null, not "5". Span left out.',
      'error a.jsonl, line 2: Span 0–9 of "d" lies outside the text. Span left out.',
      'error a.jsonl, line 2: Span 2–2 of "d" does not end after it starts. Span left out.',
      'error a.jsonl, line 2: Span 0.5–1 of "d" needs whole numbers as its start and end. Span left out.',
      'error a.jsonl, line 2: Span ?–? of "d" needs whole numbers as its start and end. Span left out.',
      'error a.jsonl, line 3: Expected a JSON object, found "[1]".',
      'error a.jsonl, line 4: No "text" field; there are "txt". Name the text field (--text-field).',
      'error a.jsonl, line 5: "text" must be a string.',
    ]);
  });

  test('takes offsets as strings, and the NaN that Python writes', async () => {
    const file = '{"text": "a: NaN", "mentions": [{"start": "3", "end": "6"}], "year": NaN}';
    expect(await only({ 'a.jsonl': file }, 'jsonl')).toMatchObject({
      mentions: [['NaN', {}]],
      extra: { year: null },
    });
  });

  test('keeps every digit of a long id, and stays ours with the fields of other formats', async () => {
    const file =
      '{"id": 1234567890123456789, "text": "a", "mentions": [], "spans": [], "evaluation_span": [0, 1]}';
    expect(await only({ 'a.jsonl': file }, 'jsonl')).toMatchObject({
      id: '1234567890123456789',
      extra: { spans: [] },
    });
  });
});

describe('NIF', () => {
  const prefixes = `@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .
@prefix its: <http://www.w3.org/2005/11/its/rdf#> .
<http://e.org/d#c> a nif:Context ; nif:isString "😀 Oslo and Bergen met Kari."@en .
`;
  const span = (start, end, words, rest = '') =>
    `<http://e.org/d#offset_${start}_${end}> nif:referenceContext <http://e.org/d#c> ; nif:anchorOf "${words}" ${rest} .\n`;
  const linked = (iri) => `; its:taIdentRef <${iri}>`;

  test('takes UTF-16 offsets where the quotes fit them, and follows owl:sameAs', async () => {
    const file =
      prefixes +
      span(3, 7, 'Oslo', linked('http://e.org/oslo')) +
      span(12, 18, 'Bergen') +
      span(23, 27, 'Kari', linked('http://e.org/kari')) +
      span(0, 28, '😀 Oslo and Bergen met Kari.', '; a nif:Sentence') +
      '<http://e.org/oslo> <http://www.w3.org/2002/07/owl#sameAs> <http://dbpedia.org/resource/Oslo%27s_%28x%29> .';
    expect(await only({ data: file }, 'nif')).toMatchObject({
      problems: [],
      mentions: [
        ['Oslo', { title: "Oslo's (x)" }],
        ['Bergen', {}],
        ['Kari', { title: null, extra: { identifier: 'http://e.org/kari' } }],
      ],
    });
  });

  test('reports a span that is moved, one that fits nowhere and a broken statement, each at its line', async () => {
    const file = `${prefixes}${span(3, 7, 'Oslo')}${span(2, 8, 'Tromsø')}<a> nif:x ?? .\n${span(11, 17, 'Bergen')}${span(22, 26, 'Kari')}`;
    const { mentions, problems } = await only({ 'a.ttl': file }, 'nif');
    expect(mentions.map(([words]) => words)).toEqual(['Oslo', 'Bergen', 'Kari']);
    expect(problems).toEqual([
      expect.stringMatching(/^error a.ttl, line 6: Not valid Turtle/),
      expect.stringMatching(/^error a.ttl, line 5: .* not "Tromsø". Span left out/),
      expect.stringMatching(/^warning a.ttl, line 4: .* covers "slo ", not "Oslo". Moved/),
    ]);
  });
});

test('AIDA-CoNLL has links with or without URLs, and NIL', async () => {
  const rows = [
    '-DOCSTART- (7 FERRY)',
    'St\tB\tSt Olaf\tSt\\u002e_Olaf',
    'Olaf\tI\tSt Olaf\tSt\\u002e_Olaf',
    'Kari\tB\tKari\t--NME--',
    '"',
    '',
    'Oslo\tB\tOslo\tOslo\thttp://en.wikipedia.org/wiki/Oslo\t22309\t/m/05l64',
  ];
  expect(await only({ 'a.tsv': rows.join('\r\n') }, 'aida')).toEqual({
    id: '7 FERRY',
    text: 'St Olaf Kari "\nOslo',
    problems: [],
    mentions: [
      ['St Olaf', { title: 'St. Olaf' }],
      ['Kari', { title: null }],
      ['Oslo', { title: 'Oslo', extra: { wikipediaId: '22309', freebaseId: '/m/05l64' } }],
    ],
  });
});

test('ZELDA names a document in a comment, and may have "#" as a token', async () => {
  const file = '-DOCSTART-\n\n# Ferry\t0.3\n#\tO\tO\nOslo\tB-5\tB-Oslo_Fjord\nFjord\tI-5\tI-Oslo_Fjord\n';
  expect(await only({ 'a.conll': file }, 'zelda')).toMatchObject({
    id: 'Ferry',
    text: '# Oslo Fjord',
    mentions: [['Oslo Fjord', { title: 'Oslo Fjord', extra: { wikipediaId: '5' } }]],
  });
});

test('WNED finds its texts, and never follows a path in a name', async () => {
  const annotation = (words, title, offset, length) =>
    `<annotation><mention>${words}</mention><wikiName>${title}</wikiName><offset>${offset}</offset><length>${length}</length></annotation>`;
  const xml = `<set>\n<document docName="one">${annotation('A &amp; B', 'A and B', 0, 9)}${annotation('C', 'NIL', 10, 1)}</document>
<document docName="../secret"/></set>`;
  const lookFor = (path) => expect.unreachable(path);
  expect(
    await only({ 'RawText/one': 'A &amp; B C', 'set.xml': xml }, 'wned', {
      lookFor: (path) => (path.includes('..') ? lookFor(path) : undefined),
    }),
  ).toMatchObject({
    mentions: [
      ['A &amp; B', { title: 'A and B' }],
      ['C', { title: null }],
    ],
    problems: ['error set.xml, line 3: The text "RawText/../secret" is missing. Document left out.'],
  });
});

test('ELEVANT gives Wikidata ids, and its names are not titles', async () => {
  const labels = [
    { span: [0, 4], entity_id: 'Q585', name: 'Oslo', type: 'Q1' },
    { span: [5, 9], entity_id: '<NIL>' },
    { span: [10, 14], entity_id: 'DATETIME' },
  ];
  expect(
    (await only({ 'a.jsonl': lines({ id: 0, text: 'Oslo Kari 1999', labels }) }, 'elevant')).mentions,
  ).toEqual([
    ['Oslo', { qid: 'Q585', type: 'Q1', extra: { name: 'Oslo' } }],
    ['Kari', { title: null }],
    ['1999', { extra: { identifier: 'DATETIME' } }],
  ]);
});

describe('brat', () => {
  test('has links by page id, notes and attributes, and tells what it leaves out', async () => {
    const ann = [
      'T1\tCity 2 6\tOslo',
      'N1\tReference T1 Wikipedia:22309\tOslo, Norway',
      'A1\tCapital T1',
      'T2\tCity 7 13\tBergen',
      '#1\tAnnotatorNotes T2\twet',
      'N2\tReference T2 GeoNames:3161732\tBergen',
      'R1\tNear Arg1:T1 Arg2:T2',
      'T3 broken',
    ];
    const { mentions, problems } = await only({ 'a.txt': '😀 Oslo Bergen', 'a.ann': ann.join('\n') }, 'brat');
    expect(mentions).toEqual([
      ['Oslo', { type: 'City', title: 'Oslo, Norway', extra: { wikipediaId: '22309', Capital: true } }],
      ['Bergen', { type: 'City', note: 'wet', extra: { identifier: 'GeoNames:3161732' } }],
    ]);
    expect(problems.map((problem) => problem.split(':')[0])).toEqual([
      'error a.ann, line 8',
      'warning a.ann, line 6',
      'warning a.ann, line 7',
    ]);
  });

  test('fits a text that gained Windows line ends', async () => {
    const files = { 'a.txt': `${'\r\n'.repeat(20)}Oslo`, 'a.ann': 'T1\tEntity 20 24\tOslo\r\n' };
    expect(await only(files, 'brat')).toMatchObject({ mentions: [['Oslo', {}]], problems: [] });
  });

  test('says when the text is missing', async () => {
    expect((await read({ 'a.ann': '' })).problems).toEqual([expect.stringContaining('"a.txt" is missing')]);
  });
});

test('WebAnno has stacked spans and sub-tokens, on the layer with links', async () => {
  const rows = [
    '#FORMAT=WebAnno TSV 3.2',
    '#T_SP=pos.POS|PosValue',
    '#T_SP=webanno.custom.Thing|entity|identity|mood',
    '\n\n#Text=Oslo Fjords',
    '1-1\t2-6\tOslo\tN\tplace[1]|city[2]\tOslo\\_Fjord[1]|*[2]\tcalm[1]\t',
    '1-2\t7-13\tFjords\tN\t_\t_\t_\t',
    '1-2.1\t7-12\tFjord\t_\tplace[1]\tOslo\\_Fjord[1]\tcalm[1]\t',
  ];
  expect(await only({ 'a.tsv': rows.join('\n') }, 'webanno')).toMatchObject({
    mentions: [
      ['Oslo Fjord', { title: 'Oslo Fjord', type: 'place', extra: { mood: 'calm' } }],
      ['Oslo', { type: 'city' }],
    ],
    problems: ['warning a.tsv, line 2: Other layers are left out: POS.'],
  });
});

describe('Label Studio', () => {
  const region = (id, start, end, text) => ({
    id,
    type: 'labels',
    value: { start, end, text, labels: ['LOC'] },
  });
  const link = (id, start, end, text) => ({ id, from_name: 'wikidata', value: { start, end, text: [text] } });

  test('has old UTF-16 offsets, and spans that the annotator dropped stay dropped', async () => {
    const task = {
      id: 3,
      data: { tweet: '😀 Oslo Bergen', lang: 'en' },
      completions: [
        { completed_by: 2, result: [region('a', 3, 7, 'Oslo'), link('a', 3, 7, 'Q585')] },
        { was_cancelled: true },
      ],
      predictions: [{ result: [region('b', 8, 14, 'Bergen')] }],
    };
    expect(await only({ 'a.json': JSON.stringify([task], null, 2) }, 'label-studio')).toMatchObject({
      id: '3',
      extra: { lang: 'en' },
      mentions: [['Oslo', { type: 'LOC', qid: 'Q585', decided: { by: 'user 2', how: 'imported' } }]],
      problems: [],
    });
  });

  test('is read from JSON-MIN too', async () => {
    const task = {
      text: 'Oslo',
      label: [region('a', 0, 4, 'Oslo').value],
      link: [{ start: 0, end: 4, text: ['oslo'] }],
    };
    expect((await only({ 'a.json': JSON.stringify([task]) }, 'label-studio')).mentions).toEqual([
      ['Oslo', { type: 'LOC', title: 'Oslo' }],
    ]);
  });
});

test('Prodigy takes a pick only from an accepted task, and neither of its other choices is NIL', async () => {
  const task = (pick, answer = 'accept') => ({
    text: 'Oslo',
    spans: [{ start: 0, end: 4 }],
    accept: [pick],
    answer,
  });
  const file = lines(task('Q585'), task('Q585', 'reject'), task('NIL_ambiguous'), task('NIL_otherLink'));
  const { documents, formats } = await read({ 'a.jsonl': file });
  expect(formats).toEqual(['prodigy']);
  expect(documents.map((document) => mentionsOf(document)[0][1])).toEqual([
    { qid: 'Q585' },
    { note: 'The annotator answered "reject".' },
    { unsure: true },
    { note: 'The link was not among the options.' },
  ]);
});

describe('doccano', () => {
  test.each([
    ['UTF-16 units', 6],
    ['code points', 4],
    ['graphemes', 2],
  ])('offsets in %s are told by the words that they fit', async (_, start) => {
    const file = lines(
      { text: 'no label yet', label: [] },
      { text: '👩‍🔬 Bergen sleeps', label: [[start, start + 6, 'LOC']] },
    );
    const { documents, problems } = await read({ 'a.jsonl': file });
    expect([mentionsOf(documents[1]), problems]).toEqual([[['Bergen', { type: 'LOC' }]], []]);
  });

  test('asks for the unit where the words do not tell', async () => {
    const files = { 'a.jsonl': lines({ text: '😀😀 a b', entities: [{ start_offset: 5, end_offset: 6 }] }) };
    expect(await read(files)).toMatchObject({
      documents: [],
      problems: [expect.stringContaining('Choose the offset unit')],
    });
    expect((await only(files, 'doccano', { offsets: 'utf-16' })).mentions).toEqual([['a', {}]]);
    expect((await only(files, 'doccano', { offsets: 'code-points' })).mentions).toEqual([['b', {}]]);
  });
});
