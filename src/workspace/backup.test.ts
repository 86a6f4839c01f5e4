import 'fake-indexeddb/auto';
import { gunzipSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readBackup, restoreProject, writeBackup } from './backup.ts';
import { fromRecord } from './records.ts';
import { Workspace } from './workspace.ts';

function snapshotOf(text = 'Ada met Bo.', title = 'Ada Lovelace') {
  const mentions = text ? [{ start: 0, end: 1, title, note: text }] : [];
  return {
    project: { id: 'p', name: 'Letters', createdAt: '2025-01-01T00:00:00.000Z' },
    documents: [fromRecord({ id: 'd', text, mentions, extra: { source: title } }, 1)],
    entities: [{ namespace: 'own', id: 'bo', title: 'Bo' }],
  };
}

async function edited(change) {
  const file = await writeBackup({ projects: [snapshotOf()], packs: new Map() });
  return new Blob([gzipSync(change(String(gunzipSync(await file.arrayBuffer()))))]);
}

test('a backup gives back what went in', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', '\r', '\n', '\u2028', '"', '😀', '\ud83d', '\0') });
  await fc.assert(
    fc.asyncProperty(text, text, fc.uint8Array(), async (body, title, bytes) => {
      const backup = {
        projects: [snapshotOf(body, title)],
        packs: new Map([['mine', new Map([['a.bin', bytes]])]]),
      };
      expect(await readBackup(await writeBackup(backup))).toEqual(backup);
    }),
    { seed: 1, numRuns: 30 },
  );
});

test.each([
  ['another kind of file', () => 'id,text\n', /not a Referent backup/],
  ['a newer format', (text) => text.replace('"format":1', '"format":2'), /format 2/],
  ['a missing end', (text) => text.replace('{"kind":"end"}\n', ''), /cut short/],
  ['a span outside its text', (text) => text.replace('"end":1', '"end":99'), /Line 3 .*document\.mentions/],
  ['an unknown verdict', (text) => text.replace('"link"', '"maybe"'), /Line 3 .*verdict/],
])('refuses %s', async (_, change, message) => {
  await expect(readBackup(await edited(change))).rejects.toThrow(message);
});

test('refuses a file that is cut short or has a flipped bit', async () => {
  const bytes = new Uint8Array(await (await edited((text) => text)).arrayBuffer());
  await expect(readBackup(new Blob([bytes.subarray(0, -4)]))).rejects.toThrow(/damaged/);
  bytes[bytes.length - 6] ^= 1;
  await expect(readBackup(new Blob([bytes]))).rejects.toThrow(/damaged/);
});

test('restoring passes over the same work and sets differing work beside what is there', async () => {
  const workspace = await Workspace.open('restoring');
  const snapshot = snapshotOf();
  const [read] = (await readBackup(await writeBackup({ projects: [snapshot], packs: new Map() }))).projects;
  expect(await restoreProject(workspace, snapshot)).toBe('p');
  expect(await restoreProject(workspace, read)).toBeUndefined();
  const copy = await restoreProject(workspace, snapshotOf('Other words.'));
  expect((await workspace.snapshot('p')).documents).toEqual(snapshot.documents);
  expect(await workspace.snapshot(copy)).toMatchObject({
    project: { name: 'Letters (restored)' },
    documents: [{ text: 'Other words.' }],
  });
  workspace.close();
});
