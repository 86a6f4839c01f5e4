import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { hashKey } from '../../src/mentions/forms.ts';
import { CONTINUES, capitalsOf, Gazetteer, linkedOf, Role, roleOf } from '../../src/mentions/gazetteer.ts';
import { buildGazetteer } from './gazetteer.ts';

it('records how the corpus writes and links each word and name', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'referent-gazetteer-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const line = 'Page\tprose\tThey met Ada Quill near the old mill\t9\t18\tAda Quill\n';
  writeFileSync(join(folder, 'corpus-0.tsv'), line.repeat(30));
  const names = ['ada quill\t30\t0\t1\t0', 'old mill\t2\t2\t1\t0', 'isle of tarn\t0\t0\t1\t900'];
  writeFileSync(join(folder, 'name-stats.tsv'), `${names.join('\n')}\n`);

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
