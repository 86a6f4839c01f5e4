import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { InputError } from '../../src/input-error.ts';
import { readPages } from './pages.ts';

const HEAD = `<mediawiki><siteinfo><sitename>W</sitename></siteinfo>
<page><title>Café &amp; Co</title><ns>0</ns><revision><text>old</text></revision>
<revision><text bytes="9">&lt;b&gt;[[𝔸]]</text></revision></page>
`;
const TAIL = `<page><title>Cafe</title><ns>0</ns><redirect title="Café &amp; Co" /><revision><text /></revision></page>
<page><title>Talk:C</title><ns>1</ns><revision><text>#Redirect [[café_bar#Top]]</text></revision></page>
</mediawiki>
`;
const DUMP = HEAD + TAIL;
/** `HEAD` and `TAIL` as two bzip2 streams, the way Wikipedia's multistream dumps are cut. */
const MULTISTREAM = Buffer.from(
  'QlpoOTFBWSZTWe/oiUoAABFfvIAQUQDALwgAAIo3r93gBAIAIABACABAACAAhBKRMp6Two9TIZDYkABKp+qNpCDJieoANoE9R6e9' +
    'towdg6SAp9LzcwJ8caTaoUJbJlYsXAaXdtjRiNdNWOcfnTAeZyvfWVLXLUs3oagoHlUhrl4gcwyBBWcus5XuPScFQ8dGGR4YL2eh' +
    'FNwwOclnCE8zBozxJUFQWII7SlK6P8XckU4UJDv6IlKAQlpoOTFBWSZTWVUD1NUAABVflAAQWQDgHwgAFAq/r93AACAIACAAhBKJ' +
    'pEDRsoaekaaepp5QBKEp7VNDAQaNNMI0wuT7Wy5xpfbTYkBBidLoRsCWeDFoqIx5W+pUdJ49yvGDHVhGTK7LhHGBNg75T5eNsENK' +
    'UFFFMyvpkLU/ImGenwGNAdDnSyEmC/wzIHpwspeI5xcaApkEA19inAjeoxFCwJFTY8m4u5IpwoSCqB6mqA==',
  'base64',
);
const PAGES = [
  { title: 'Café & Co', namespace: 0, text: '<b>[[𝔸]]' },
  { title: 'Cafe', namespace: 0, text: '', redirect: 'Café & Co' },
  { title: 'Talk:C', namespace: 1, text: '#Redirect [[café_bar#Top]]', redirect: 'Café bar' },
];

const folder = mkdtempSync(join(tmpdir(), 'referent-dump-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function read(name, content?, onBytes?) {
  if (content !== undefined) writeFileSync(join(folder, name), content);
  const pages = [];
  for await (const chunk of readPages(join(folder, name), onBytes)) pages.push(...chunk);
  return pages;
}

describe('readPages', () => {
  const files = [
    ['a.xml', Buffer.from(`\ufeff${DUMP}`)],
    ['a.xml.gz', gzipSync(DUMP)],
    ['a.xml.br', brotliCompressSync(DUMP)],
    ['a.xml.bz2', MULTISTREAM],
  ];

  it.each(files)('reads %s, counting its bytes on disk', async (name, bytes) => {
    let counted = 0;
    const count = (n) => {
      counted += n;
    };
    expect(await read(name, bytes, count)).toEqual(PAGES);
    expect(counted).toBe(bytes.length);
  });

  it.each(files)('refuses %s when it is cut short', async (name, bytes) => {
    const error = await read(name, bytes.subarray(0, -30)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(new RegExp(`${name}.*cut short`));
  });

  it('reads standard input, in pieces that cut through characters, and names it in a fault', async () => {
    const piped = async (text) => {
      const bytes = [...Buffer.from(text)].map((byte) => Buffer.of(byte));
      vi.spyOn(process, 'stdin', 'get').mockReturnValueOnce(Readable.from(bytes));
      const pages = [];
      for await (const chunk of readPages('-')) pages.push(...chunk);
      return pages;
    };
    expect(await piped(DUMP)).toEqual(PAGES);
    await expect(piped(HEAD)).rejects.toThrow('standard input, line 4: the dump is cut short');
  });

  it('tells the namespace from the title in exports that have no <ns>', async () => {
    const names = '<namespaces><namespace key="0" /><namespace key="1">Talk</namespace></namespaces>';
    const old = DUMP.replace(/<ns>\d<\/ns>/g, '').replace('</siteinfo>', `${names}</siteinfo>`);
    expect(await read('old.xml', old)).toEqual(PAGES);
  });

  it.each([
    [gzipSync(DUMP), /not a MediaWiki XML export.*decompress/],
    [DUMP.replace('</ns><redirect', '</n><redirect'), /bad\.xml, line 4: malformed XML/],
    [DUMP.replace('<title>Cafe</title>', ''), /line 4: a page has no title/],
    [DUMP.replace('<ns>1', '<ns>x'), /line 5: the namespace of "Talk:C"/],
    [HEAD, /line 4: the dump is cut short/],
    ['<html></html>', /not a MediaWiki XML export/],
    ['id,name\n', /not a MediaWiki XML export/],
    ['', /not a MediaWiki XML export/],
  ])('names the fault in a bad dump (%#)', async (content, message) => {
    await expect(read('bad.xml', content)).rejects.toThrow(message);
  });

  it.each(['.gz', '.br', '.bz2'])('names a %s file that is missing or is something else', async (ending) => {
    await expect(read(`none${ending}`)).rejects.toThrow(`none${ending}: no such file.`);
    await expect(read(`plain${ending}`, DUMP)).rejects.toThrow(/plain.*damaged/);
  });
});
