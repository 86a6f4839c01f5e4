import { explain } from '../../src/linker/explain.ts';
import { expect, test } from '../harness.ts';
import { Explainer, engine, expectClose, marked, numbers } from './explainer.ts';

const MYTH = marked(
  '[Paris] shot [Achilles] at [Troy] while [Apollo] looked on, and [Mercury] took the news to [Jupiter].',
);

const explained = async (options = {}, request = MYTH) => explain(await engine(), request, options);
const differs = ({ predictions }) => predictions.ncel.answer?.id !== predictions['factor-graph'].answer?.id;

test('the candidate graph draws the run, follows the text, decides and exports', async ({ page }) => {
  const bench = new Explainer(page);
  const { panel } = bench;
  const { mentions, edges } = await explained();
  await bench.explain(MYTH);
  const column = panel.getByRole('group', { name: 'Paris', exact: true });
  const nodes = column.locator('.node:not([data-title=NIL])');
  expectClose(
    await numbers(nodes, 'probability'),
    mentions[0].candidates.map(({ probabilities }) => probabilities.combined),
  );
  await expect(column.locator('.chosen')).toHaveAttribute(
    'data-title',
    mentions[0].predictions.combined.answer?.title ?? 'NIL',
  );

  await panel.getByRole('slider', { name: 'Least relatedness' }).fill('0.1');
  const strong = edges.map(({ relatedness }) => relatedness).filter((relatedness) => relatedness >= 0.1);
  const rising = (values) => values.sort((a, b) => a - b);
  expectClose(rising(await numbers(panel.locator('.edges path'), 'relatedness')), rising(strong));
  await bench.expectAccessible('.explain');

  await bench.mention('Troy').click();
  await expect(panel.locator('.column[aria-current=true]')).toHaveAttribute('aria-label', 'Troy');
  await nodes.first().hover();
  await expect(bench.mention('Paris')).toHaveClass(/hovered/);

  const width = async () => (await column.boundingBox()).width;
  const before = await width();
  await panel.getByRole('button', { name: 'Zoom in' }).click();
  expect((await width()) / before).toBeCloseTo(1.25, 1);

  const save = async (kind) => {
    await panel.getByRole('button', { name: 'Save the picture' }).click();
    return bench.downloaded(page.getByRole('menuitem', { name: `Save as ${kind}` }));
  };
  expect(String(await save('SVG'))).toMatch(/^<svg[^>]+xmlns.*font-family.*>Achilles</s);
  expect((await save('PNG')).subarray(1, 4).toString()).toBe('PNG');

  await nodes.first().focus();
  await bench.press('ArrowDown', 'Enter');
  await expect(bench.mention('Paris')).toHaveAttribute('data-state', /accepted|corrected/);
  await expect(column.locator('.decided')).toHaveAttribute('data-title', mentions[0].candidates[1].title);
  await bench.settled();
  await expect(nodes).toHaveCount(mentions[0].candidates.length);
  await expect(nodes.nth(1)).toHaveAttribute('data-probability', '1');
  await panel.getByRole('group', { name: 'Troy', exact: true }).locator('.node').first().click();
  await expect(bench.mention('Troy')).toHaveAttribute('data-state', /accepted|corrected/);
});

test('each model’s view, and the comparison, draw the engine’s numbers', async ({ page }) => {
  const bench = new Explainer(page);
  const { panel } = bench;
  const { mentions, moves } = await explained();
  const { candidates, context } = mentions[0];
  await bench.explain(MYTH);

  await test.step('NCEL', async () => {
    await bench.tab('NCEL');
    const pills = panel.locator('.pill');
    const courses = candidates.map(({ probabilities, stages }) => [
      probabilities.prior,
      ...stages,
      probabilities.ncel,
    ]);
    await panel.getByRole('radio', { name: 'Prior' }).check();
    for (const step of courses[0].keys()) {
      expectClose(
        await numbers(pills, 'probability'),
        courses.map((course) => course[step]),
      );
      await bench.press('.');
    }
    await pills.nth(1).click();
    expectClose(await numbers(panel.locator('.course .value'), 'probability'), courses[1]);
    expectClose(await numbers(panel.locator('[data-attention]'), 'attention'), candidates[1].attention);
    await expect(bench.text.locator('.attended')).toHaveText(
      context.map(({ start, end }) => MYTH.text.slice(start, end)),
    );
    await bench.expectAccessible('.explain');
  });

  await test.step('the factor graph', async () => {
    await bench.tab('Factor graph');
    const ranked = candidates.toSorted((a, b) => b.score - a.score);
    expectClose(
      await numbers(panel.locator('[data-score]'), 'score'),
      ranked.map(({ score }) => score),
    );
    expectClose(
      await numbers(panel.locator('[data-contribution]:first-of-type'), 'contribution'),
      ranked[0].contributions,
    );
    await expect(panel.locator('.variable').first()).toHaveAttribute('data-title', ranked[0].title);
    await expect(panel.getByRole('slider', { name: /Local search/ })).toHaveAttribute(
      'max',
      String(moves.length),
    );
    await bench.expectAccessible('.explain');
  });

  await test.step('the comparison', async () => {
    await bench.tab('Compare');
    for (const model of ['prior', 'ncel', 'factor-graph', 'combined']) {
      const drawn = await numbers(panel.locator(`[data-model=${model}] [data-probability]`), 'probability');
      expectClose(
        drawn,
        mentions.map(({ predictions }) => predictions[model].probability),
      );
    }
    await expect(panel).toContainText(`agree on ${6 - mentions.filter(differs).length} of 6`);
    await expect(panel.getByRole('columnheader', { name: 'NCEL' })).toContainText(/[\d.]+ ms · WASM/);
    await bench.expectAccessible('.explain');
  });
});

test('what if changes the run and not the suggestions, and a link brings it all back', async ({
  page,
  context,
}) => {
  const bench = new Explainer(page);
  const { panel } = bench;
  await bench.explain(MYTH);
  await bench.linked();
  const suggested = () => bench.mentions.evaluateAll((all) => all.map(({ dataset }) => dataset.title));
  const before = await suggested();
  await bench.tab('What if');
  const pinned = (await explained()).mentions[0].candidates[1];
  await panel.getByRole('button', { name: `Pin ${pinned.title}`, exact: true }).click();
  await panel.getByRole('slider', { name: 'Window' }).fill('2');
  await panel.getByRole('slider', { name: 'Candidates' }).fill('3');
  for (const name of ['Attention', 'Edit similarity']) await panel.getByRole('checkbox', { name }).uncheck();
  await expect(panel).toContainText('NCEL-noatt');
  await bench.expectAccessible('.explain');
  await bench.tab('Compare');

  const request = { ...MYTH, mentions: MYTH.mentions.with(0, { ...MYTH.mentions[0], fixed: pinned }) };
  const switches = { window: 2, slots: 3, attention: false, templatesOff: ['editSimilarity'] };
  const open = (await explained(switches, request)).mentions.slice(1);
  const expectAltered = async () => {
    for (const model of ['ncel', 'factor-graph']) {
      const drawn = await numbers(panel.locator(`[data-model=${model}] [data-probability]`), 'probability');
      expectClose(
        drawn,
        open.map(({ predictions }) => predictions[model].probability),
      );
    }
  };
  await expectAltered();
  expect(await suggested()).toEqual(before);

  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await panel.getByRole('button', { name: 'Copy a link to this view' }).click();
  await expect(page.getByText('Link copied')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto('about:blank');
  await page.goto(link);
  await expect(panel).toContainText('What if: window ±2, 3 candidates, no attention, 1 template off, 1 pin');
  await bench.settled();
  await expectAltered();
  await panel.getByRole('button', { name: 'Reset' }).click();
  await expect(panel.locator('[data-model=ncel]')).toHaveCount(6);
});

test('a long text: the graph follows the selection, a key finds disagreements, and the search replays', async ({
  page,
}) => {
  const names =
    'Paris Lincoln Jordan Victoria Columbia Washington Phoenix Mercury Georgia Lyon Hamilton Nelson Kent Chelsea Ford Armstrong Apollo Wellington Boston'.split(
      ' ',
    );
  const words = Array.from({ length: 1000 }, (_, i) => `[${names[(i * (1 + Math.floor(i / 19))) % 19]}]`);
  const bench = new Explainer(page);
  const { panel } = bench;
  await bench.explain(marked(`${words.slice(0, -1).join(' and ')} and [Tbilisi].`));
  await bench.press('k');
  await expect(panel.locator('.column[aria-current=true][aria-label=Tbilisi] .surface')).toBeInViewport();
  await expect(panel).toContainText('around the selection, of 1,000');
  expect(await panel.locator('.column').count()).toBeLessThan(20);

  // Without its main template, the factor graph is sure to differ from NCEL somewhere.
  await bench.tab('What if');
  await panel.getByRole('checkbox', { name: 'Shared features' }).uncheck();
  await bench.tab('Compare');
  await bench.press('D');
  await expect(bench.selected.locator('.contested')).toBeVisible();
  await expect(panel.locator('tr[aria-current=true]')).toHaveClass(/differs/);

  await bench.tab('Factor graph');
  await panel.getByRole('checkbox', { name: 'Start at random' }).check();
  await bench.settled();
  const variable = panel.locator('.variable.selected');
  const caption = panel.locator('.step-caption');
  await panel.getByRole('button', { name: 'Next step' }).click();
  await expect(caption).toContainText('moves from');
  const [move, to] = [await caption.textContent(), await variable.getAttribute('data-title')];
  await panel.getByRole('button', { name: 'Previous step' }).click();
  await expect(caption).toContainText('starts at a random candidate');
  expect(move).toContain(`moves from ${await variable.getAttribute('data-title')} to ${to}:`);
});
