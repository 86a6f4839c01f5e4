import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { untrainedRanker } from '../src/models/learning/rankers.ts';
import { putFile, putManifest } from '../src/pack/write.ts';
import { seededRandom } from '../src/random.ts';
import { encodeWeights } from '../src/weights/weights.ts';
import { parseLines, referent } from './run.fixture.ts';

/** Each of these is the name of a ship and of a racehorse, equally often. */
const SHARED = ['Marlowe', 'Tansy', 'Corvin', 'Halcyon'];
const KINDS = {
  ship: {
    names: ['Brantport', 'Keelhaven', 'Saltmere'],
    words: 'sailed anchor harbour cargo voyage mast deck crew',
  },
  horse: {
    names: ['Turfley', 'Cantering', 'Oatfield'],
    words: 'galloped jockey stable saddle furlong hurdle mare trainer',
  },
};

const random = seededRandom(1);
const pick = <T>(items: T[]) => items[Math.floor(random() * items.length)];

function sentence(kind: string) {
  const words = () => Array.from({ length: 4 }, () => pick(KINDS[kind].words.split(' '))).join(' ');
  const name = pick(SHARED);
  return `The ${words()} of [[${name} (${kind})|${name}]] was ${words()} at [[${pick(KINDS[kind].names)}]] with ${words()}.`;
}

function dump() {
  const pages = Object.entries(KINDS).flatMap(([kind, { names }]) => {
    const titles = [...names, ...SHARED.map((name) => `${name} (${kind})`)];
    for (let i = 0; i < 60; i++) titles.push(`Notes on ${kind}s ${i}`);
    return titles.map((title) => {
      const text = Array.from({ length: 4 }, () => sentence(kind)).join('\n\n');
      return `<page><title>${title}</title><ns>0</ns><revision><text>${text}</text></revision></page>`;
    });
  });
  return `<mediawiki>${pages.join('\n')}</mediawiki>`;
}

function marked(text: string, links: Record<string, string | undefined>) {
  const mentions = Object.entries(links).map(([name, title]) => ({
    start: text.indexOf(name),
    end: text.indexOf(name) + name.length,
    title,
  }));
  return JSON.stringify({ id: text, text, mentions });
}

const SHIP = 'The crew of Tansy sailed with cargo to the harbour at Saltmere.';
const HORSE = 'The jockey of Tansy galloped the last furlong at Turfley.';
const BOTH = [
  marked(SHIP, { Tansy: undefined, Saltmere: undefined }),
  marked(HORSE, { Tansy: undefined, Turfley: undefined }),
].join('\n');

const cwd = mkdtempSync(join(tmpdir(), 'referent-'));
const run = (command: string, input = '') => referent(command.split(' '), { cwd, input });
const manifestOf = (pack: string) => JSON.parse(readFileSync(join(cwd, pack, 'manifest.json'), 'utf8'));

async function firstTitles(options: string, input = BOTH) {
  const { stdout } = await run(`link ${options} -`, input);
  return parseLines(stdout).map(({ mentions }) => mentions[0].title);
}

beforeAll(async () => {
  writeFileSync(join(cwd, 'dump.xml'), dump());
  expect(
    await run('build dump.xml --out pack --work work --dim 16 --epochs 20 --held-out 0.4 --jobs 1'),
  ).toMatchObject({ code: 0 });
  cpSync(join(cwd, 'pack'), join(cwd, 'untrained'), { recursive: true });
  expect(await run('train --pack pack --work work work/held-out.jsonl')).toMatchObject({ code: 0 });
}, 120_000);

afterAll(() => rmSync(cwd, { recursive: true }));

test.for(['combined', 'ncel', 'factor-graph'])(
  'a pack built from a tiny dump links by context with %s',
  async (model) => {
    expect(await firstTitles(`--pack pack --model ${model}`)).toEqual(['Tansy (ship)', 'Tansy (horse)']);
  },
);

test('the pack finds mentions, and training leaves its knowledge as it was', async () => {
  expect(await firstTitles('--pack pack --detect')).toEqual(['Tansy (ship)', 'Tansy (horse)']);
  expect({ ...manifestOf('pack'), weights: {} }).toEqual(manifestOf('untrained'));
});

test('a few annotations tune a copy of the pack without undoing it, and a broken run resumes', async () => {
  writeFileSync(join(cwd, 'mine.jsonl'), marked(SHIP, { Tansy: 'Tansy (ship)', Saltmere: 'Saltmere' }));
  const before = manifestOf('pack');
  const command = 'train --pack pack --out tuned --work work mine.jsonl';
  mkdirSync(join(cwd, 'tuned/manifest.json'), { recursive: true });
  expect((await run(command)).code).toBe(1);
  rmSync(join(cwd, 'tuned'), { recursive: true });

  const { code, stderr } = await run(command);
  expect(code).toBe(0);
  expect(stderr).toContain('ncel: kept from the last run');
  expect(existsSync(join(cwd, 'work/training'))).toBe(false);
  expect(manifestOf('pack')).toEqual(before);
  expect(manifestOf('tuned').weights.ncel).not.toEqual(before.weights.ncel);
  expect(manifestOf('tuned').weights.detector).toEqual(before.weights.detector);
  expect(await firstTitles('--pack tuned')).toEqual(['Tansy (ship)', 'Tansy (horse)']);
});

test('weights that no longer load are named, and a fresh run replaces them', async () => {
  cpSync(join(cwd, 'untrained'), join(cwd, 'stale'), { recursive: true });
  const manifest = manifestOf('stale');
  const put = (name: string, bytes: Uint8Array) => writeFileSync(join(cwd, 'stale', name), bytes);
  manifest.weights.combined = await putFile(encodeWeights(untrainedRanker(['gone'], 1, 1, random)), put);
  await putManifest(manifest, put);
  expect((await run('link --pack stale -', BOTH)).stderr).toContain('"gone". Run "referent train --fresh"');

  const command = 'train --pack stale --fresh --only models --limit 200 --work work work/held-out.jsonl';
  expect(await run(command)).toMatchObject({ code: 0 });
  expect(await run('link --pack stale -', BOTH)).toMatchObject({ code: 0 });
});

test('files with nothing to learn from, or with a broken line, change nothing', async () => {
  const before = manifestOf('pack');
  for (const [input, message] of [
    [BOTH, 'nothing to learn from'],
    [`${marked(SHIP, { Tansy: 'Tansy (ship)' })}\n{"id": "cut", "text\n`, 'Nothing was trained'],
  ]) {
    const { code, stderr } = await run('train --pack pack --work work -', input);
    expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  }
  expect(manifestOf('pack')).toEqual(before);
});
