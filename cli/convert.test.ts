import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lines } from '../src/formats/documents.fixture.ts';
import { folderWith, MAIN, parseLines, referent } from './run.fixture.ts';

const FERRY = { id: 'ferry', text: 'To Oslo.', mentions: [{ start: 3, end: 7, title: 'Oslo', type: 'LOC' }] };

test('a brat folder is written, says what it lost, and is read back by its .ann file', async (context) => {
  const cwd = folderWith({ 'in/a.jsonl': lines({ ...FERRY, year: 1999 }), 'in/.hidden': 'x' }, context);
  const written = await referent(['convert', '--to', 'brat', '-o', 'out', 'in'], { cwd });
  expect(written).toEqual({
    code: 0,
    stdout: '',
    stderr: 'brat could not hold everything:\n  1 document written without extra fields.\n',
  });
  expect(parseLines((await referent(['convert', 'out/ferry.ann'], { cwd })).stdout)).toEqual([FERRY]);
});

test('neither an input nor a folder in use is written over', async (context) => {
  const cwd = folderWith({ 'a.jsonl': lines(FERRY) }, context);
  expect((await referent(['convert', '-o', './a.jsonl', 'a.jsonl'], { cwd })).stderr).toContain(
    'is also an input',
  );
  expect((await referent(['convert', '--to', 'brat', '-o', '.', 'a.jsonl'], { cwd })).stderr).toContain(
    'holds other files',
  );
  expect(readFileSync(join(cwd, 'a.jsonl'), 'utf8')).toBe(lines(FERRY));
});

test('output starts before the input ends, and a reader that leaves is no error', async () => {
  const child = spawn(process.execPath, [MAIN, 'convert', '-']);
  const closed = once(child, 'close');
  child.stdin.on('error', () => {}).write(lines(FERRY).repeat(20_000));
  expect(String((await once(child.stdout, 'data'))[0])).toContain('"id":"ferry"');
  child.stdout.destroy();
  child.stdin.end();
  expect(await closed).toEqual([0, null]);
});
