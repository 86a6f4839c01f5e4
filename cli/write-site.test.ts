import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { contentName } from '../src/pack/source.ts';
import { folderWith } from './run.fixture.ts';
import { siteFiles } from './site-files.ts';
import { writeSite } from './write-site.ts';

let root = '';
const at = (...path) => join(root, ...path);

beforeEach((context) => {
  root = folderWith(
    { 'page/index.html': '<head></head>', 'page/service-worker.js': '', 'page/assets/app.js': '' },
    context,
  );
  mkdirSync(at('pack'));
});

async function siteWithShard(content, project) {
  const name = await contentName(Buffer.from(content));
  const counts = { entities: 0, vectors: 0, names: 0, words: 0 };
  const shards = [{ name, bytes: content.length, key: '', entity: 0 }];
  const manifest = { format: 1, namespace: 'test', credit: '', counts, core: {}, weights: {}, shards };
  writeFileSync(at('pack', name), content);
  writeFileSync(at('pack/manifest.json'), JSON.stringify(manifest));
  return { name, files: await siteFiles({ page: at('page'), pack: at('pack'), project }) };
}

test('writes over an earlier site, removing its stale files and none of the host’s', async () => {
  await writeSite(at('out'), (await siteWithShard('old', { name: 'Ours', documents: [] })).files);
  writeFileSync(at('out/CNAME'), 'example.org');
  const { name, files } = await siteWithShard('new');
  await writeSite(at('out'), files);
  expect(readdirSync(at('out/model-shards')).sort()).toEqual([name, 'manifest.json']);
  expect(readdirSync(at('out/assets'))).toEqual(['app.js']);
  expect(readFileSync(at('out/CNAME'), 'utf8')).toBe('example.org');
});

test('takes "wikipedia" for the shipped pack, as every command does', async () => {
  const files = await siteFiles({ page: at('page'), pack: 'wikipedia' });
  expect(files.get('model-shards/manifest.json')).toEqual(readFileSync('model-shards/manifest.json'));
  await expect(siteFiles({ page: at('page'), pack: at('page') })).rejects.toThrow(/is not a pack/);
});

test('refuses a folder that holds something else', async () => {
  const { files } = await siteWithShard('a');
  await expect(writeSite(at('page'), files)).rejects.toThrow(/holds other files/);
  await expect(writeSite(at('page/index.html'), files)).rejects.toThrow(/is a file/);
  expect(readFileSync(at('page/index.html'), 'utf8')).toBe('<head></head>');
});

test('refuses to publish a damaged shard', async () => {
  const { name, files } = await siteWithShard('a');
  writeFileSync(at('pack', name), 'b');
  await expect(writeSite(at('out'), files)).rejects.toThrow(/damaged/);
  expect(readdirSync(at('out'))).not.toContain('index.html');
});

test('the version changes with the pack or the project, and with nothing else', async () => {
  const page = async (...parts) => String((await siteWithShard(...parts)).files.get('index.html'));
  const pages = [await page('a'), await page('b'), await page('a', { name: 'Ours', documents: [] })];
  expect(new Set(pages).size).toBe(3);
  expect(await page('a')).toBe(pages[0]);
});
