import { describe, expect, test } from 'vitest';
import { read } from '../../src/formats/documents.fixture.ts';
import { writeDocuments } from '../../src/formats/write.ts';
import { LIMITS } from '../../src/limits.ts';
import { openLinker } from '../open-linker.ts';
import { createApp } from './app.ts';

const TEXT = '😀 The train left Paris and crossed France.';
const PARIS = { start: 17, end: 22 };

const linker = await openLinker({ backend: 'wasm' });
const site = new Map([['index.html', new TextEncoder().encode('<title>Referent</title>')]]);
const app = createApp({ site, linker, localOnly: true });
const post = (path, body, headers) => app.request(path, { method: 'POST', body, headers });

test('the page is served, and no other file', async () => {
  const page = await app.request('/');
  expect([page.headers.get('content-type'), await page.text()]).toEqual([
    'text/html; charset=utf-8',
    '<title>Referent</title>',
  ]);
  expect((await app.request('/..%2fpackage.json')).status).toBe(404);
});

describe('/link', () => {
  test('answers a document with a document, and an array with an array', async () => {
    const document = { id: 'a', text: TEXT, mentions: [PARIS], year: 1999 };
    const [one, many] = await Promise.all([
      post('/link?model=ncel', JSON.stringify(document)),
      post('/link', JSON.stringify([document, { text: '' }])),
    ]);
    expect(await one.json()).toMatchObject({
      ...document,
      mentions: [{ ...PARIS, title: 'Paris', decided: { by: 'ncel' } }],
    });
    expect(await many.json()).toMatchObject([document, { mentions: [] }]);
  });

  test.each([
    ['/link', '{"text": ', 'Not valid JSON'],
    ['/link', '', 'Send one document'],
    ['/link', '{"text": "a", "mentions": [{"start": 0, "end": 5}]}', 'lies outside the text'],
    ['/link?model=best', '{"text": "a"}', 'must be one of combined'],
    ['/gerbil', 'no Turtle', 'Not valid Turtle'],
    ['/rest/annotate', '', 'Give the text'],
    ['/rest/annotate?text=a&types=Person', '', 'not supported'],
  ])('%s refuses %j with the reason', async (path, body, reason) => {
    const response = await post(path, body);
    expect([response.status, (await response.json()).error]).toEqual([400, expect.stringContaining(reason)]);
  });
});

test.each([
  ['given', [PARIS], ['Paris']],
  ['not given', undefined, ['Paris', 'France']],
])('/gerbil answers in NIF with spans %s', async (_, mentions, titles) => {
  const id = 'http://example.org/document/1';
  const { blob } = await writeDocuments([{ id, text: TEXT, mentions }], { format: 'nif' });
  const turtle = await (await post('/gerbil', blob, { 'content-type': 'application/x-turtle' })).text();
  const [document] = (await read({ 'answer.ttl': turtle })).documents;
  expect([document.id, document.mentions.map(({ title }) => title)]).toEqual([id, titles]);
  expect(turtle).toContain('itsrdf:taIdentRef <http://dbpedia.org/resource/Paris>');
});

test('/rest/annotate answers as Spotlight does, by GET or a form, in UTF-16 offsets', async () => {
  const form = new URLSearchParams({ text: TEXT, confidence: '0.1' });
  const answer = await (await app.request(`/rest/annotate?${form}`)).json();
  expect(answer).toMatchObject({ '@text': TEXT, '@confidence': '0.1' });
  expect(answer.Resources[0]).toMatchObject({
    '@URI': 'http://dbpedia.org/resource/Paris',
    '@surfaceForm': 'Paris',
    '@offset': '18',
  });
  expect(await (await post('/rest/annotate', form)).json()).toEqual(answer);
  expect(await (await post('/rest/annotate?support=999999999', form)).json()).not.toHaveProperty('Resources');
});

test('a request over the limit is refused, with or without a declared length', async () => {
  const size = LIMITS.requestBytes.most + 1;
  expect((await post('/link', '{}', { 'content-length': String(size) })).status).toBe(413);
  expect((await post('/link', new Uint8Array(size))).status).toBe(413);
});

test('a page on this machine may read the answers, and no other', async () => {
  const open = createApp({ site, linker, localOnly: false });
  const allowed = async (origin) =>
    (await open.request('/link', { method: 'OPTIONS', headers: { origin } })).headers.get(
      'access-control-allow-origin',
    );
  expect(await allowed('http://localhost:5173')).toBe('http://localhost:5173');
  expect(await allowed('https://example.org')).toBeNull();
});

test('another site’s page is refused, unless the server was opened to other hosts', async () => {
  const foreign = { headers: { origin: 'https://example.org' } };
  expect((await app.request('/', foreign)).status).toBe(403);
  expect((await app.request('/', { headers: { origin: 'http://localhost:5173' } })).status).toBe(200);
  expect((await createApp({ site, linker, localOnly: false }).request('/', foreign)).status).toBe(200);
});
