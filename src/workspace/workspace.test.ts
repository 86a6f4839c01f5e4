import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { editAction } from './action.ts';
import { addDocuments, deleteDocument } from './documents.ts';
import { newId } from './ids.ts';
import { documentOf, linkTo, surfaces } from './workspace.fixture.ts';
import { Workspace } from './workspace.ts';

const tabs = [];
afterEach(() => {
  vi.restoreAllMocks();
  for (const tab of tabs.splice(0)) tab.close();
});

async function openTab(name) {
  const workspace = await Workspace.open(name);
  tabs.push(workspace);
  return workspace;
}

/** A stored project, and a way to open it as another tab, or a reload, would. */
async function stored(...documents) {
  const name = newId();
  const workspace = await openTab(name);
  const project = await workspace.createProject('Work');
  project.dispatch(addDocuments(project.state, documents), { step: 'none' });
  await project.flush();
  return { name, workspace, project, reopen: async () => (await openTab(name)).openProject(project.id) };
}

const documentsOf = (project) => [...project.state.documents.values()];
const links = (project) =>
  documentsOf(project).map(({ mentions }) => mentions.map(({ decision }) => decision?.entity.title));

function edit(project, change, options) {
  const [document] = documentsOf(project);
  project.dispatch(editAction('Edit', document, change(document)), options);
}

const link = (project, i, title) =>
  edit(project, ({ mentions }) => ({ put: [{ ...mentions[i], decision: linkTo(title) }] }));
const type = (project, insert, options) =>
  edit(project, () => ({ splices: [{ start: 0, end: 0, insert }] }), options);

function actionFor(project, [kind, a, b]) {
  const documents = documentsOf(project);
  const document = documents[a % documents.length];
  if (kind === 'add' || !document) return addDocuments(project.state, [documentOf('[Oslo] 😀 [Rome]\r\n')]);
  if (kind === 'delete') return deleteDocument(document);
  const start = b % Math.min(document.text.length + 1, 20);
  const end = Math.min(document.text.length, start + (a % 5));
  const edits = {
    type: { splices: [{ start, end, insert: 'x'.repeat(b % 3) }] },
    mark: { put: start < end ? [{ id: newId(), start, end }] : [] },
    unmark: { remove: document.mentions.slice(0, 1).map(({ id }) => id) },
    decide: {
      put: document.mentions.slice(b % 2).map((mention) => ({ ...mention, decision: linkTo(`T${b}`) })),
    },
    rename: { fields: { name: `N${b}`, finished: b % 2 === 0 } },
  };
  return editAction(kind, document, edits[kind]);
}

describe('history', () => {
  test('takes any run of actions back and forth, with reloads at any point', async () => {
    const kinds = fc.constantFrom(
      'add',
      'delete',
      'type',
      'type',
      'mark',
      'unmark',
      'decide',
      'rename',
      'undo',
      'redo',
      'reload',
    );
    const law = fc.asyncProperty(
      fc.array(fc.tuple(kinds, fc.nat(), fc.nat()), { maxLength: 30, size: 'max' }),
      async (steps) => {
        // The long document is stored as a copy with edits, the short one whole.
        const first = await stored(
          documentOf('[Bern] and [Riga]'),
          documentOf(`[Lima] or [Quito]${' '.repeat(200_000)}`),
        );
        let { project } = first;
        const states = [documentsOf(project)];
        let at = 0;
        for (const step of steps) {
          if (step[0] === 'undo') at -= project.undo() ? 1 : 0;
          else if (step[0] === 'redo') at += project.redo() ? 1 : 0;
          else if (step[0] === 'reload') project = await project.flush().then(first.reopen);
          else {
            project.dispatch(actionFor(project, step));
            states.splice(++at, Infinity, documentsOf(project));
          }
          expect(documentsOf(project)).toEqual(states[at]);
        }
        project = await project.flush().then(first.reopen);
        while (project.undo()) expect(documentsOf(project)).toEqual(states[--at]);
        expect(at).toBe(0);
        while (project.redo()) expect(documentsOf(project)).toEqual(states[++at]);
        expect(at).toBe(states.length - 1);
      },
    );
    await fc.assert(law, { seed: 4, numRuns: 30 });
  }, 60_000);

  test('holds a run of typing as one step', async () => {
    const { project } = await stored(documentOf('[Rome]'));
    type(project, 'b');
    type(project, 'a', { step: 'join' });
    project.undo();
    expect(documentsOf(project)[0].text).toBe('Rome');
    project.redo();
    expect(documentsOf(project)[0].text).toBe('abRome');
  });
});

describe('two tabs', () => {
  async function settle(...projects) {
    await Promise.all(projects.map((project) => project.flush()));
    for (const project of projects) await project.refresh();
  }

  test('that decide different mentions of one document both keep their work', async () => {
    const { project, reopen } = await stored(documentOf('[Oslo] and [Rome]'));
    const other = await reopen();
    link(project, 0, 'Oslo');
    link(other, 1, 'AS Roma');
    await settle(project, other);
    for (const tab of [project, other, await reopen()]) expect(links(tab)).toEqual([['Oslo', 'AS Roma']]);
  });

  test('that decide one mention differently end with both versions', async () => {
    const { project, reopen } = await stored(documentOf('[Rome]'));
    const other = await reopen();
    link(project, 0, 'Rome');
    link(other, 0, 'AS Roma');
    await settle(project, other);
    expect(
      links(await reopen())
        .flat()
        .sort(),
    ).toEqual(['AS Roma', 'Rome']);
    expect([...project.state.conflicts, ...other.state.conflicts]).toHaveLength(1);
  });

  test('never put one’s decision on the other’s changed text', async () => {
    const { project, reopen } = await stored(documentOf('[Rome]'));
    const other = await reopen();
    type(project, 'To ');
    link(other, 0, 'Rome');
    await settle(project, other);
    const documents = documentsOf(await reopen());
    expect(documents.map(({ text }) => text).sort()).toEqual(['Rome', 'To Rome']);
    expect(documents.flatMap(surfaces)).toEqual(['Rome', 'Rome']);
  });

  test('keep a document that one deletes while the other works on it', async () => {
    const { project, reopen } = await stored(documentOf('[Rome]'));
    const other = await reopen();
    project.dispatch(deleteDocument(documentsOf(project)[0]));
    link(other, 0, 'Rome');
    await settle(project, other);
    expect(links(await reopen())).toEqual([['Rome']]);
  });

  test('hear of each other’s work without being asked', async () => {
    const { project, reopen } = await stored(documentOf('[Rome]'));
    const other = await reopen();
    link(project, 0, 'Rome');
    await expect.poll(() => links(other)).toEqual([['Rome']]);
  });
});

describe('saving', () => {
  test('says when it fails, stores no half of an action, and catches up later', async () => {
    const { workspace, project, reopen } = await stored(documentOf('[Rome]'));
    const { put } = IDBObjectStore.prototype;
    const full = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(function (...args) {
      if (this.name === 'history') throw new DOMException('No room', 'QuotaExceededError');
      return put.apply(this, args);
    });
    link(project, 0, 'Rome');
    expect(project.state.save.status).toBe('saving');
    await project.flush();
    expect(project.state.save).toMatchObject({ status: 'failed', full: true });
    expect(workspace.hasUnsaved).toBe(true);
    expect(links(await reopen())).toEqual([[undefined]]);
    full.mockRestore();
    await project.flush();
    expect(workspace.hasUnsaved).toBe(false);
    expect(links(await reopen())).toEqual([['Rome']]);
  });

  test('writes the whole project again if the browser has cleared the database', async () => {
    const { name, project, reopen } = await stored(documentOf('[Rome]'), documentOf('[Oslo|Oslo]'));
    await new Promise((resolve) => indexedDB.deleteDatabase(name).addEventListener('success', resolve));
    link(project, 0, 'Rome');
    await project.flush();
    expect(links(await reopen())).toEqual([['Rome'], ['Oslo']]);
  });
});

test('a project comes back whole from the bin, and not at all once erased', async () => {
  const { name, workspace, project, reopen } = await stored(documentOf('[Rome|Rome]'));
  await workspace.updateProject(project.id, { deleted: true });
  expect((await openTab(name)).state.projects).toMatchObject([{ name: 'Work', deleted: true }]);
  expect(links(await reopen())).toEqual([['Rome']]);
  await workspace.eraseProject(project.id);
  expect((await openTab(name)).state.projects).toEqual([]);
});
