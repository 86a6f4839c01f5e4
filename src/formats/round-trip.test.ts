import fc from 'fast-check';
import { DomUtils, parseDocument } from 'htmlparser2';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { hasAnswer, isSuggestion } from './document.ts';
import { documents, read, SEEDED, wordsOf } from './documents.fixture.ts';
import { FORMATS } from './formats.ts';
import { IDENTIFIER_STYLES, parseIdentifier } from './identifiers.ts';
import { writeDocuments } from './write.ts';

const holdsFor = (law) =>
  fc.assert(fc.asyncProperty(documents, fc.constantFrom(...IDENTIFIER_STYLES), law), SEEDED);
const byId = (records) => records.toSorted((a, b) => a.id.localeCompare(b.id));
const linkOf = (mention) => [mention.title, mention.qid, mention.entityId, isSuggestion(mention)];
const squeezed = (text) => text.replace(/\s/g, '');

/** Writes, then reads the file back with no word of its format. */
async function roundTrip(records, format, identifiers) {
  const { blob, losses } = await writeDocuments(records, { format, identifiers });
  const back = await read({
    [`out.${FORMATS[format].write.extension}`]: new Uint8Array(await blob.arrayBuffer()),
  });
  expect(back.problems).toEqual([]);
  expect(new Set(back.formats)).toEqual(new Set([format]));
  return { back: byId(back.documents), losses: losses.join('\n') };
}

/** What every format with offsets keeps. */
const core = (document) => ({
  id: document.id,
  mentions: (document.mentions ?? []).map((mention) => [
    mention.start,
    mention.end,
    wordsOf(document, mention),
    mention.type,
    ...linkOf(mention),
  ]),
});

describe('a round trip', () => {
  test.each(['jsonl', 'nif'])('through %s changes nothing', (format) =>
    holdsFor(async (records, style) => {
      expect((await roundTrip(records, format, style)).back).toEqual(byId(records));
    }),
  );

  test.each(['brat', 'label-studio'])(
    'through %s keeps ids, texts, spans, types, notes and links',
    (format) =>
      holdsFor(async (records, style) => {
        const kept = (document) => ({
          ...core(document),
          text: document.text,
          notes: document.mentions.map(({ note }) => note),
        });
        expect((await roundTrip(records, format, style)).back.map(kept)).toEqual(byId(records).map(kept));
      }),
  );

  test('through WebAnno keeps ids, spans, types and links, and tells of changed white space', () =>
    holdsFor(async (records, style) => {
      const { back, losses } = await roundTrip(records, 'webanno', style);
      const given = byId(records);
      expect(back.map(core)).toEqual(given.map(core));
      expect(back.map(({ text }) => squeezed(text))).toEqual(given.map(({ text }) => squeezed(text)));
      expect(losses.includes('white space')).toBe(back.some(({ text }, i) => text !== given[i].text));
    }));

  test('through AIDA keeps the words and links of all mentions but those it reports', () =>
    holdsFor(async (records, style) => {
      const { back, losses } = await roundTrip(records, 'aida', style);
      const linksOf = (document) =>
        document.mentions.map((mention) => [squeezed(wordsOf(document, mention)), ...linkOf(mention)]);
      let missing = 0;
      for (const [i, given] of byId(records).entries()) {
        expect([back[i].id, squeezed(back[i].text)]).toEqual([given.id, squeezed(given.text)]);
        expect(linksOf(given)).toEqual(expect.arrayContaining(linksOf(back[i])));
        missing += given.mentions.length - back[i].mentions.length;
      }
      const reported = [...losses.matchAll(/^(\d+) (?:undecided )?mentions? left out/gm)];
      expect(reported.reduce((sum, [, count]) => sum + Number(count), 0)).toBe(missing);
    }));
});

test('CSV has a row for each mention, and no cell that is a formula', () =>
  holdsFor(async (records, identifiers) => {
    const { blob } = await writeDocuments(records, { format: 'csv', identifiers });
    const { data: rows } = Papa.parse(await blob.text(), { header: true, skipEmptyLines: true });
    expect(rows.flatMap(Object.values).filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
    const unquoted = (cell) => cell.replace(/^'(?=[=+\-@])/, '');
    const found = rows
      .filter(({ mention }) => mention)
      .map((row) => [
        row.document_id,
        +row.start,
        unquoted(row.mention),
        unquoted(row.title),
        row.status.startsWith('suggested'),
      ]);
    const given = records.flatMap((document) =>
      document.mentions.map((mention) => [
        document.id,
        mention.start,
        wordsOf(document, mention),
        mention.title ?? '',
        isSuggestion(mention),
      ]),
    );
    expect(found).toEqual(given);
  }));

test('linked HTML shows each text as it is, with links to its entities and no markup of its own', () =>
  holdsFor(async (records, identifiers) => {
    const { blob } = await writeDocuments(records, { format: 'html', identifiers });
    const paragraphs = DomUtils.getElementsByTagName('p', parseDocument(await blob.text()));
    expect(paragraphs.map(DomUtils.textContent)).toEqual(records.map(({ text }) => text));
    for (const [i, paragraph] of paragraphs.entries()) {
      const elements = DomUtils.findAll(() => true, paragraph.children);
      expect(elements.length > 0).toBe(records[i].mentions.length > 0);
      const given = records[i].mentions
        .filter(hasAnswer)
        .map((mention) => [
          wordsOf(records[i], mention),
          mention.title ?? mention.qid,
          isSuggestion(mention),
        ]);
      for (const element of elements.filter(({ name }) => name !== 'span')) {
        const { title, qid } = parseIdentifier(element.attribs.href);
        expect(given).toContainEqual([
          DomUtils.textContent(element),
          title ?? qid,
          element.attribs.class.includes('suggested'),
        ]);
      }
    }
  }));
