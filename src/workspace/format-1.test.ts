// People hold backups and databases like these fixtures. Every later version must open them as they are.
import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { openDB } from 'idb';
import { expect, test } from 'vitest';
import { OwnPacks } from '../../worker/own-packs.ts';
import { readBackup } from './backup.ts';
import { surfaceOf } from './model.ts';
import { Workspace } from './workspace.ts';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

async function loadDatabases() {
  const revive = (_, value) =>
    value?.$map ? new Map(value.$map) : value?.$bytes ? Uint8Array.from(value.$bytes) : value;
  for (const { name, version, stores } of JSON.parse(fixture('format-1-databases.json'), revive)) {
    const upgrade = (database) => {
      for (const [storeName, records] of Object.entries(stores)) {
        const store = database.createObjectStore(storeName);
        for (const [key, value] of records) store.put(value, key);
      }
    };
    (await openDB(name, version, { upgrade })).close();
  }
}

function decisionsOf(document) {
  return document.mentions.map((mention) => {
    const { verdict = 'undecided', entity } = mention.decision ?? {};
    return `${surfaceOf(document, mention)}: ${entity ? `${entity.namespace}/${entity.id}` : verdict}`;
  });
}

function expectTheWork([voyage, draft], pack) {
  const [letter, log] = voyage.documents;
  expect(decisionsOf(letter)).toEqual([
    'Petrel: own/petrel',
    'Bergen: wikipedia/Bergen',
    'May: rejected',
    'Thule: unsure',
    'Old Tam: nil',
    'Greenland: undecided',
  ]);
  expect(letter.mentions[3]).toMatchObject({ note: 'Which one?', decision: { by: 'me', how: 'single' } });
  expect(letter.extra).toEqual({ source: 'Box 4' });
  expect(log).toMatchObject({ finished: true, text: expect.stringMatching(/^Day 9\. Nuuk at last/) });
  expect(decisionsOf(log)).toEqual(['Nuuk: wikipedia/Nuuk']);
  expect(voyage.entities).toEqual([{ namespace: 'own', id: 'petrel', title: 'Petrel (ship)' }]);
  expect(draft.project).toMatchObject({ name: 'Draft', deleted: true });
  expect([...pack.values()].at(-1)).toEqual(Uint8Array.of(0, 1, 254, 255));
}

test('a backup of format 1 opens', async () => {
  const { projects, packs } = await readBackup(new Blob([fixture('format-1.referent')]));
  expectTheWork(projects, packs.get('ships'));
});

test('databases of format 1 open, with their suggestions and history', async () => {
  await loadDatabases();
  const workspace = await Workspace.open('referent:/:workspace');
  const projects = await Promise.all(workspace.state.projects.map(({ id }) => workspace.snapshot(id)));
  expectTheWork(projects, await new OwnPacks(new URL('https://example.org/')).files('ships'));

  const voyage = await workspace.openProject('voyage');
  const [letter, log] = projects[0].documents;
  expect(voyage.state.suggestions.get(letter.id).get(letter.mentions[5].id).entity.id).toBe('Greenland');
  voyage.undo();
  await voyage.flush();
  expect(voyage.state.documents.get(log.id).text).toMatch(/^Nuuk at last/);
  expect(voyage.state.save.status).toBe('saved');
  workspace.close();
});
