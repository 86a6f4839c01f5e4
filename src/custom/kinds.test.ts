import { expect, it } from 'vitest';
import { Gazetteer } from '../mentions/gazetteer.ts';
import { Flag } from '../pack/records.ts';
import { kindFlagOf } from './kinds.ts';
import { shipped } from './own-pack.fixture.ts';

it.each([
  ['Jordan Lee', Flag.person],
  ['Velthuysen, Maria', Flag.person],
  ['Priya Raman (analyst)', Flag.person],
  ['Valve seat', Flag.concept],
  ['Platform Team', 0],
  ['Tarn Works Ltd', 0],
  ['Heron (pump)', 0],
])('tells the kind of %j from its spelling', (name, flag) => {
  expect(kindFlagOf(name, Gazetteer.of(shipped.core('gazetteer')))).toBe(flag);
});
