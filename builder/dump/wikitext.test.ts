import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseWikitext } from './wikitext.ts';

/** Each line, with its links written as {anchor→target}. */
function shown(wikitext) {
  return parseWikitext(wikitext).lines.map(({ text, links, kind }) => {
    const marked = links.reduceRight(
      (line, { start, end, target }) =>
        `${line.slice(0, start)}{${line.slice(start, end)}→${target}}${line.slice(end)}`,
      text,
    );
    return kind === 'prose' ? marked : `${kind}: ${marked}`;
  });
}

describe('parseWikitext', () => {
  it.each([
    ['trails', 'Two [[bus]]es, one [[tram]]<nowiki/>s', 'Two {buses→Bus}, one {tram→Tram}s'],
    ['labels', "[[river_Wye| the ''Wye'' ]] runs", '{the Wye→River Wye} runs'],
    [
      'the pipe trick',
      '[[Wells, Somerset|]] [[Mole (animal)|]]',
      '{Wells→Wells, Somerset} {Mole→Mole (animal)}',
    ],
    ['sections', '[[Tea#History|tea]] and [[#Notes|notes]]', '{tea→Tea} and notes'],
    ['entities', '[[AT&amp;T]]&nbsp;&ndash; caf&#233; &c;', '{AT&T→AT&T} – café &c;'],
    ['astral characters', '𝔸 [[b|𝔹]]', '𝔸 {𝔹→B}'],
    ['other namespaces', '[[wikt:ale|ale]] [[:fr:Bière|bière]] [[Help:IPA|key]][[de:Bier]]', 'ale bière key'],
    [
      'colons in titles',
      '[[CSI: Miami]], [[:Ale]], [[V: The Series]]',
      '{CSI: Miami→CSI: Miami}, {Ale→Ale}, {V: The Series→V: The Series}',
    ],
    ['external links', "See [https://a.example/x the ''site''] [http://b.example].", 'See the site .'],
    ['references', 'A<ref name="a/b" /> b<ref>{{cite|[[X]]}}\n[[Y]]</REF> c', 'A b c'],
    ['an unclosed reference', 'A<ref>b [[C]]', 'Ab {C→C}'],
    ['comments', 'A <!-- [[B]] }} <ref>\n--> c<!-- open', 'A c'],
    ['mathematics', 'So <math>{{a}\\over{b}}[[</math> holds', 'So holds'],
    ['nowiki', "<nowiki>[[a]] {{b}} '''</nowiki>", "[[a]] {{b}} '''"],
    ['nested templates', 'A {{x|{{y|{{{1|z}}}}}|w=1}}b', 'A b'],
    [
      'templates that are words',
      "{{lang|cy|[[Afon]]}} is {{convert|5|km|mi}}{{'s}}",
      "{Afon→Afon} is 5 km's",
    ],
    ['numbered values', 'By {{nowrap|1=[[Ann Lee]]}}.', 'By {Ann Lee→Ann Lee}.'],
    ['an unclosed template', 'A {{b [[C]] d', 'A b {C→C} d'],
    ['HTML', 'A<br/>b <span style="x">c</span> 1 < 2 __NOTOC__', 'A b c 1 < 2'],
  ])('reads %s', (_, wikitext, line) => {
    expect(shown(wikitext)).toEqual([line]);
  });

  it('keeps the links of captions, galleries and infoboxes apart from the prose', () => {
    const page = `{{Infobox River\n| mouth = {{ubl|[[Severn]]}}\n| source = [[Plynlimon|hills]]\n| length = 2\n}}
[[File:Wye.jpg|thumb|At\n[[Hay]] in [[1990]]]]It flows.
<gallery>\nA.jpg|Near [[Ross]]\nB.jpg\n</gallery>`;
    expect(shown(page)).toEqual([
      'It flows.',
      'list: {Severn→Severn}',
      'list: {hills→Plynlimon}',
      'list: At {Hay→Hay} in {1990→1990}',
      'list: Near {Ross→Ross}',
    ]);
  });

  it('makes a list line of each table row', () => {
    const table = `== Results ==\n{| class="wikitable"\n|+ Cup\n|-\n! Team !! Goals\n|- style="x"
| align=left | [[Bath City|Bath]] || 2\n|-\n| [[Frome]]\n|\n{|\n| [[Inner]]\n|}\n|}\nAfter.\n# one`;
    expect(shown(table)).toEqual([
      'heading: Results',
      'list: Cup',
      'list: Team ; Goals',
      'list: {Bath→Bath City} ; 2',
      'list: {Frome→Frome}',
      'list: {Inner→Inner}',
      'After.',
      'list: one',
    ]);
  });

  it('gathers what the page says of itself', () => {
    const page = `{{short description|River in [[Wales]]}}{{Infobox_river|name='''No'''}}
The '''Wye''' ('''''Gwy''''') is long.\nIts '''valley''' is steep.\n[[Category:Rivers of Wales|Wye]]`;
    expect(parseWikitext(page)).toMatchObject({
      description: 'River in Wales',
      infobox: 'river',
      bold: ['Wye', 'Gwy'],
      categories: ['Rivers of Wales'],
      disambiguation: false,
    });
    expect(parseWikitext('{{Short description|none}}').description).toBeUndefined();
    expect(parseWikitext('{{Place name disambiguation}}').disambiguation).toBe(true);
    expect(parseWikitext('{{Disambiguation needed}}{{Italic disambiguation}}').disambiguation).toBe(false);
  });

  const pieces = [
    '[[',
    ']]',
    '{{',
    '}}',
    '|',
    '{|',
    '|}',
    '\n',
    ' ',
    '\t',
    "'''",
    '<ref>',
    '</ref>',
    '<!--',
    '-->',
  ];
  const more = [
    'a',
    'File:',
    '=',
    '&amp;',
    '&#9;',
    '[',
    ']',
    '[http://a ',
    '<b ',
    '>',
    '*',
    '[[a|',
    '𝔸',
    '{{lang|',
  ];

  it('gives clean lines with ordered links inside them, whatever the markup', () => {
    const markup = fc.array(fc.constantFrom(...pieces, ...more), { maxLength: 40, size: 'max' });
    const law = fc.property(markup, (parts) => {
      for (const { text, links } of parseWikitext(parts.join('')).lines) {
        expect(text).toMatch(/^\S+(?: \S+)*$/);
        const edges = [0, ...links.flatMap(({ start, end }) => [start, end]), text.length];
        expect(edges).toEqual(edges.toSorted((a, b) => a - b));
        expect(links.every(({ start, end, target }) => end > start && /^[^\t\n|#]+$/.test(target))).toBe(
          true,
        );
      }
    });
    fc.assert(law, { seed: 1, numRuns: 500 });
  });

  // A parser that took quadratic time over any of these would not finish.
  it.each([...pieces, ...more, '[[File:a|', '<nowiki>', '[//', '<ref '])(
    'survives a flood of %j',
    (piece) => {
      expect(shown(`[[A]]\n${piece.repeat(100_000)}`)[0]).toBe('{A→A}');
    },
  );
});
