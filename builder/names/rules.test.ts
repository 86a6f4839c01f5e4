import { expect, it } from 'vitest';
import { Flag, Source } from '../../src/pack/records.ts';
import { namesFromTitle } from './rules.ts';

const FAMOUS = 30;

it.each([
  ['Wend (river)', 0, 'wend', Source.bare],
  ['Ludwig van Beethoven', Flag.person, 'van beethoven', Source.surname],
  ['Martin Luther King Jr.', Flag.person, 'king', Source.surname],
  ['Supreme Court of Ohio', 0, 'ohio supreme court', Source.reworded],
  ['Bureau of Land Management', 0, 'blm', Source.acronym],
  ['Department of Defense', 0, 'dod', Source.acronym],
  ['Johann Sebastian Bach', Flag.person, 'sebastian bach', Source.trailing],
  ["New Zealand women's national rugby union team", Flag.team, 'new zealand', Source.team],
  ['Alder Reach Rovers F.C.', Flag.team, 'alder reach', Source.team],
])('names %j after a part of it', (title, flags, key, source) => {
  expect((namesFromTitle({ title, flags, fame: FAMOUS }).get(key) ?? 0) & source).toBe(source);
});

it('gives no part of a name to a common noun, a dated event or an obscure entity', () => {
  expect(namesFromTitle({ title: 'Tidal river', flags: Flag.concept, fame: FAMOUS }).size).toBe(0);
  expect(namesFromTitle({ title: '1908 Alder Reach Regatta', flags: 0, fame: FAMOUS }).size).toBe(0);
  expect(namesFromTitle({ title: 'Quillon Harbour Trust', flags: 0, fame: 5 }).size).toBe(0);
});
