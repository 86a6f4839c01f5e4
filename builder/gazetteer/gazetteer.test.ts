import { expect, it } from 'vitest';
import { folderWith } from '../../cli/run.fixture.ts';
import { hashKey } from '../../src/mentions/forms.ts';
import { CONTINUES, capitalsOf, Gazetteer, linkedOf, Role, roleOf } from '../../src/mentions/gazetteer.ts';
import { buildGazetteer } from './gazetteer.ts';

it('records how the corpus writes and links each word and name', async (context) => {
  const line = 'Page\tprose\tThey met Ada Quill near the old mill\t9\t18\tAda Quill\n';

  const names = ['ada quill\t30\t0\t1\t0', 'old mill\t2\t2\t1\t0', 'isle of tarn\t0\t0\t1\t900'];
  const folder = folderWith(
    { 'corpus-0.tsv': line.repeat(30), 'name-stats.tsv': `${names.join('\n')}\n` },
    context,
  );

  const gazetteer = new Gazetteer(await buildGazetteer(folder));
  const facts = (key) => [capitalsOf, linkedOf, roleOf].map((of) => of(gazetteer.get(hashKey(key))));
  expect(facts('ada quill')).toEqual([7, 7, 0]);
  expect(facts('old mill')).toEqual([1, 2, 0]);
  expect(facts('ada')).toEqual([7, 0, Role.first]);
  expect(facts('quill')).toEqual([7, 0, Role.last]);
  expect(facts('near')).toEqual([1, 0, 0]);
  expect(gazetteer.get(hashKey('isle of'))).toBe(CONTINUES);
  expect(linkedOf(gazetteer.get(hashKey('isle of tarn')))).toBeGreaterThan(0);
});
