import { expect, test } from './workbench/fixture.ts';

const TEXT = 'Ajax drew with Milan in Amsterdam, and now travel to England to meet Liverpool.';
const NAMES = ['Ajax', 'Milan', 'Amsterdam', 'England', 'Liverpool'];
const MODELS = ['ncel', 'factor-graph'];
const TOLERANCE = 1e-3;

/** Each mention's link, and its candidates' probabilities by title, under each model. */
async function readLinks(workbench) {
  const links = [];
  await workbench.linked();
  for (const model of MODELS) {
    await workbench.inspector.locator(`[data-model=${model}]`).click();
    for (const name of NAMES) {
      await workbench.press('j');
      await expect(workbench.selected).toHaveText(name);
      const rows = await workbench.inspector
        .locator('.candidate:has([data-probability])')
        .evaluateAll((cards) =>
          cards.map((card) => [
            card.querySelector('.candidate-title').textContent,
            Number(card.querySelector('[data-probability]').dataset.probability),
          ]),
        );
      links.push({
        name: `${model}: ${name}`,
        title: await workbench.selected.getAttribute('data-title'),
        probabilities: new Map(rows),
      });
    }
  }
  return links;
}

test('marked words get the same links from both models on WebGPU as on WASM', async ({
  page,
  host,
  workbench,
}) => {
  await workbench.open('/', { findMentions: false });
  await workbench.paste(TEXT);
  for (const words of [...NAMES, 'travel']) await workbench.select(words);
  await workbench.press('Backspace', 'j');
  await expect(workbench.mentions).toHaveText(NAMES);

  // A software adapter is never chosen unasked, so this holds with a GPU or without.
  await workbench.chooseBackend('wasm');
  const onWasm = await readLinks(workbench);
  await expect(
    workbench.inspector.getByRole('link', { name: 'Liverpool on Wikipedia', exact: true }),
  ).toHaveAttribute('href', 'https://en.wikipedia.org/wiki/Liverpool');

  const fetched = host.shardRequests.slice();
  await workbench.chooseBackend('webgpu');
  await workbench.linked();
  await page
    .workers()
    .at(-1)
    .evaluate(() => {
      const { dispatchWorkgroups } = GPUComputePassEncoder.prototype;
      self.dispatches = 0;
      GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...counts) {
        self.dispatches++;
        return dispatchWorkgroups.apply(this, counts);
      };
    });
  // Another request and then the first again, so that what is compared has run under the count.
  await workbench.press('x');
  await workbench.linked();
  await workbench.press('z');
  const onWebGpu = await readLinks(workbench);
  await expect(page.locator('[data-backend]')).toHaveText('Running on WebGPU');
  expect(
    await page
      .workers()
      .at(-1)
      .evaluate(() => self.dispatches),
  ).toBeGreaterThan(0);

  onWasm.forEach(({ name, title, probabilities }, i) => {
    const other = onWebGpu[i];
    expect(probabilities.size, name).toBeGreaterThan(2);
    expect([...other.probabilities.keys()].sort(), name).toEqual([...probabilities.keys()].sort());
    expect(other.title, name).toBe(title);
    for (const [candidate, probability] of probabilities) {
      expect(
        Math.abs(other.probabilities.get(candidate) - probability),
        `${name}, ${candidate}`,
      ).toBeLessThan(TOLERANCE);
    }
  });
  const again = host.shardRequests.slice(fetched.length).filter((shard) => fetched.includes(shard));
  expect(again, 'shards that a new worker fetched again').toEqual([]);
});
