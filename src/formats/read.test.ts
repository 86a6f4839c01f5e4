import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../limits.ts';
import { documents, lines, read, SEEDED, zip } from './documents.fixture.ts';
import { READ_FORMATS } from './formats.ts';
import { readFiles } from './read.ts';
import { readAll } from './read-all.ts';

const textOf = async (files) => (await read(files)).documents[0].text;

describe('texts', () => {
  test('plain text is kept as it is, but for a byte order mark', async () => {
    expect((await read({ 'a.txt': '\ufeff{"no JSON\r\n' })).documents).toEqual([
      { id: 'a', text: '{"no JSON\r\n' },
    ]);
  });

  test('HTML gives what a browser shows', async () => {
    const html = `<title>T</title><style>p{}</style><h1>Oslo &amp;\n <i>Ber</i>gen</h1><p hidden>no<p>a<br>b
      <table><tr><td>1<td>2</table><script>no</script><pre> x  y</pre>`;
    expect((await read({ 'a.html': html })).documents).toEqual([
      { id: 'a', text: 'Oslo & Bergen\n\na\nb\n\n1\t2\n\n x  y', extra: { title: 'T' } },
    ]);
  });

  test('Markdown gives what it renders as', async () => {
    const markdown =
      '---\r\nyear: 1999\r\n---\r\n# Oslo\r\n\r\nTo [**Bergen**](http://e.org)\r\nby sea.\r\n\r\n- one\r\n- two';
    expect((await read({ 'a.md': markdown })).documents).toEqual([
      { id: 'a', text: 'Oslo\n\nTo Bergen by sea.\n\none\ntwo', extra: { frontMatter: 'year: 1999' } },
    ]);
  });

  test('Word gives its paragraphs and footnotes, without tracked deletions', async () => {
    const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
    const body = `<w:p><w:pPr><w:tab/></w:pPr>${run('Os')}${run('lo')}<w:del>${run('no')}</w:del><w:tab/>${run('&amp;')}</w:p><w:p>${run('Bergen')}</w:p>`;
    const file = zip({
      'word/document.xml': `<w:body>${body}</w:body>`,
      'word/footnotes.xml': `<w:p>${run('Note')}</w:p>`,
    });
    expect(await textOf({ 'a.docx': file })).toBe('Oslo\t&\nBergen\n\nNote');
  });
});

describe('a table', () => {
  const CLEAN = [
    { id: 'a', text: 'Oslo, "Norway"; wet', extra: { year: '1999' } },
    { id: 'b', text: 'Bergen', extra: { year: '' } },
  ];

  test.each([
    ['a.csv', 'id,text,year\na,"Oslo, ""Norway""; wet",1999\nb,Bergen,'],
    ['a.csv', '\ufeffsep=;\r\nID; Text ;year\r\na;"Oslo, ""Norway""; wet";1999\r\n;;\r\nb;Bergen\r\n'],
    ['a.csv', 'Ferries,,,\r,,,\rid,text,year,\ra,"Oslo, ""Norway""; wet",1999,\rb,Bergen,,\r'],
    ['a.txt', 'id\ttext\tyear\na\tOslo, "Norway"; wet\t1999\nb\tBergen\t\n'],
  ])('reads the same however it was saved: %s %#', async (name, content) => {
    expect(await read({ [name]: content })).toEqual({ documents: CLEAN, formats: ['csv'], problems: [] });
  });

  test('keeps any text, wherever the file is cut into pieces', () =>
    fc.assert(
      fc.asyncProperty(
        documents,
        fc.constantFrom(',', ';', '\t'),
        fc.integer({ min: 1, max: 40 }),
        async (records, delimiter, size) => {
          const given = records.map(({ id, text }) => ({ id, text }));
          const bytes = new TextEncoder().encode(Papa.unparse(given, { delimiter }));
          const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
            bytes.subarray(i * size, (i + 1) * size),
          );
          expect(await readAll([{ path: 'a.csv', name: 'a.csv', stream: () => pieces }])).toEqual({
            documents: given,
            problems: [],
          });
        },
      ),
      SEEDED,
    ));

  test('loses a bad row alone, and names its line', async () => {
    const { documents, problems } = await read({
      'a.csv': 'id,text\na,"two\nlines"\nb,one,more\nc,"open\nd,fine\n',
    });
    expect(documents.map(({ id }) => id)).toEqual(['a', 'd']);
    expect(problems).toEqual([
      expect.stringContaining('line 4: The row has 3 cells'),
      expect.stringContaining('line 5: A quoted cell'),
    ]);
  });

  test('with tabs and no quoting keeps its quotes, and streams', async () => {
    const piece = new TextEncoder().encode('a\t"Oslo," she said\n'.repeat(1000));
    function* stream() {
      yield new TextEncoder().encode('id\ttext\n');
      for (let i = 0; i < 20; i++) yield piece;
      expect.unreachable();
    }
    const first = await readFiles([{ path: 'a.tsv', name: 'a.tsv', stream }], {}).next();
    expect(first.value).toEqual({ id: 'a', text: '"Oslo," she said' });
  });

  test('keeps cells longer than what is parsed at a time', async () => {
    const given = [1, 5000, 3, 20_000, 2].map((n) => ({ id: `${n}`, text: 'a "b",\r\n'.repeat(n) }));
    expect(await read({ 'a.csv': Papa.unparse(given) })).toMatchObject({ documents: given, problems: [] });
  });

  test('with no text column names those it has, and takes the one it is told', async () => {
    const files = { 'a.csv': 'key,story\n1,Oslo' };
    expect((await read(files)).problems).toEqual([
      expect.stringContaining('The first row has "key", "story"'),
    ]);
    expect((await read(files, { textField: 'story', idField: 'key' })).documents).toEqual([
      { id: '1', text: 'Oslo' },
    ]);
  });
});

describe('a zip', () => {
  test('gives its documents in order, passes over litter and reports the rest by name', async () => {
    const file = zip({
      'set/10.txt': 'Ten',
      'set/2.txt': 'Two',
      'set/inner.zip': zip({ 'b.txt': 'Oslo', 'b.ann': 'T1\tLOC 0 4\tOslo' }),
      'set/latin.txt': Uint8Array.of(0x63, 0xe9, 0x21),
      'set/photo.png': Uint8Array.of(0x89, 0x50),
      '__MACOSX/set/._2.txt': 'litter',
    });
    const { documents, problems } = await read({ 'a.zip': file });
    expect(documents.map(({ id }) => id)).toEqual(['set/2', 'set/10', 'b']);
    expect(problems).toEqual([
      expect.stringMatching(/^error a.zip\/set\/latin.txt: The file is not UTF-8/),
      expect.stringMatching(/^warning a.zip\/set\/photo.png: Not a kind of file/),
    ]);
  });

  test('with a changed byte is refused, and not misread', async () => {
    const file = zip({ 'a.txt': [Uint8Array.of(79, 115, 108, 111), { level: 0 }] });
    file[file.indexOf(79, 35)] = 65;
    expect((await read({ 'a.zip': file })).problems).toEqual([
      expect.stringContaining('a.txt in it is damaged'),
    ]);
  });

  test('that is cut short says so', async () => {
    expect((await read({ 'a.zip': zip({ 'a.txt': 'Oslo' }).subarray(0, 50) })).problems).toEqual([
      expect.stringContaining('damaged'),
    ]);
  });
});

test('a zip with no extension, as from a pipe, is known by its first bytes', async () => {
  expect((await read({ stdin: zip({ 'a.txt': 'Oslo' }) })).documents).toEqual([{ id: 'a', text: 'Oslo' }]);
});

test('bytes that are not UTF-8 are reported by line, with how much came in', async () => {
  const sound = lines({ text: 'Tromsø' }).replace('\n', '\r\n').repeat(20_000);
  const file = Buffer.concat([Buffer.from(sound), Buffer.from('{"text": "Bodø"}\n', 'latin1')]);
  const { documents, problems } = await read({ 'a.jsonl': file });
  expect(problems).toEqual([expect.stringContaining('line 20001: The file is not UTF-8')]);
  expect(problems[0]).toContain(`stopped after ${documents.length.toLocaleString('en')} documents`);
});

test('a first line that is cut short costs only itself, whatever the line ends', async () => {
  const { documents } = await read({ 'a.jsonl': '{"id": "cut",\r\n{"id": "b", "text": "Oslo"}\r\n' });
  expect(documents).toEqual([{ id: 'b', text: 'Oslo' }]);
});

test('Markdown that quotes another format is still Markdown', async () => {
  const quoting =
    '```\n@prefix nif: <http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#> .\n```';
  expect((await read({ 'a.md': quoting })).formats).toEqual(['markdown']);
});

test('the format can be overridden', async () => {
  const files = { 'a.jsonl': lines({ text: 'Oslo' }) };
  expect((await read(files, { format: 'text' })).documents).toEqual([{ id: 'a', text: files['a.jsonl'] }]);
});

test('a spreadsheet is told how to be saved', async () => {
  expect((await read({ 'a.xlsx': zip({ 'xl/a.xml': '' }) })).problems).toEqual([
    expect.stringContaining('CSV UTF-8'),
  ]);
});

test.each(READ_FORMATS)('the %s reader takes nonsense without a crash', (format) => {
  const keys = [
    'text',
    'data',
    'mentions',
    'spans',
    'labels',
    'label',
    'annotations',
    'result',
    'value',
    'start',
    'end',
    'span',
    'accept',
  ];
  const { json } = fc.letrec((tie) => ({
    json: fc.dictionary(fc.constantFrom(...keys), tie('value')),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a', null, -1, 1),
      tie('json'),
      fc.array(tie('value'), { maxLength: 2 }),
    ),
  }));
  const scraps = fc.constantFrom(
    '\t',
    '\n',
    'B',
    'T1',
    'N1',
    '1-2',
    '0 1',
    '-DOCSTART-',
    '#Text=',
    '#T_SP=',
    '"',
    '<a>',
    '|',
    ' .',
    '[',
  );
  const content = fc.oneof(
    json.map((object) => lines({ text: 'ab', ...object })),
    fc.array(scraps, { size: 'medium' }).map((list) => list.join('')),
  );
  return fc.assert(
    fc.asyncProperty(content, async (text) => {
      const { documents, problems } = await read({ 'a.ann': text, 'a.txt': 'ab' }, { format });
      expect(documents.length + problems.length).toBeGreaterThan(0);
    }),
    SEEDED,
  );
});

describe('input past a limit is refused', () => {
  const refusal = (name) => [expect.stringContaining(LIMITS[name].of)];
  const endless = (name) => ({
    path: name,
    name,
    *stream() {
      const piece = new Uint8Array(1_000_000).fill(97);
      for (;;) yield piece;
    },
  });

  test('a text with no end', async () => {
    const { problems } = await readAll([endless('a.txt')]);
    expect(problems.map(({ message }) => message)).toEqual(refusal('documentCharacters'));
  });

  test('a file that is read whole, by its size alone', async () => {
    const file = {
      path: 'a.zip',
      name: 'a.zip',
      size: LIMITS.fileBytes.most + 1,
      stream: () => expect.unreachable(),
    };
    expect((await readAll([file])).problems.map(({ message }) => message)).toEqual(refusal('fileBytes'));
  });

  test('a zip bomb, by its listing alone', async () => {
    const bomb = zip({ 'a.txt': [Uint8Array.of(97), { level: 0 }] });
    const listing = Buffer.from(bomb).indexOf('PK\x01\x02');
    new DataView(bomb.buffer).setUint32(listing + 24, LIMITS.unzippedBytes.most + 1, true);
    expect((await read({ 'a.zip': bomb })).problems).toEqual(refusal('unzippedBytes'));
  });

  test('zips in zips', async () => {
    const nested = [1, 2, 3].reduce((inner) => zip({ 'a.zip': inner }), zip({ 'a.txt': 'Oslo' }));
    expect((await read({ 'a.zip': nested })).problems).toEqual(refusal('zipDepth'));
  });

  test.each([
    ['a.jsonl', `{"text": "", "deep": ${'['.repeat(50_000)}${']'.repeat(50_000)}}`],
    ['a.html', '<div>'.repeat(50_000)],
  ])('deep nesting in %s', async (name, content) => {
    expect((await read({ [name]: content })).problems).toEqual(refusal('nesting'));
  });

  test('a WebAnno offset far past any text', async () => {
    const file = '#FORMAT=WebAnno TSV 3.3\n\n\n#Text=a\n1-1\t9999999999-10000000000\ta';
    expect((await read({ 'a.tsv': file })).problems).toEqual(refusal('documentCharacters'));
  });
});
