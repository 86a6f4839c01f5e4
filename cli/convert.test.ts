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

test('a run that reads nothing leaves an earlier output as it was', async (context) => {
  const cwd = folderWith({ 'bad.jsonl': '{"text"', 'out.jsonl': lines(FERRY) }, context);
  const { code, stderr } = await referent(['convert', '-o', 'out.jsonl', 'bad.jsonl'], { cwd });
  expect([code, stderr]).toEqual([1, expect.stringContaining('nothing was written')]);
  expect(readFileSync(join(cwd, 'out.jsonl'), 'utf8')).toBe(lines(FERRY));
});

test('files of one name in two folders get ids that differ', async (context) => {
  const cwd = folderWith({ 'may/1.txt': 'Oslo', 'june/1.txt': 'Bergen' }, context);
  const { stdout } = await referent(['convert', 'may', 'june'], { cwd });
  expect(parseLines(stdout).map(({ id }) => id)).toEqual(['may/1', 'june/1']);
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
