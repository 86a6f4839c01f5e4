import type { Page } from '@playwright/test';
import { expect, marked, RARE, test, Visit } from './visit.ts';

const KILLS = 50;
const MOST_IN_A_BURST = 6;

/** Presses 0 (NIL) again and again, without waiting for anything to be saved. */
function startBurst(page: Page, gap: number): Promise<void> {
  return page.evaluate(
    ([count, milliseconds]) => {
      const press = () =>
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: '0', bubbles: true }));
      press();
      for (let i = 1; i < count; i++) setTimeout(press, i * milliseconds);
    },
    [MOST_IN_A_BURST, gap],
  );
}

async function kill(page: Page): Promise<void> {
  const crashed = page.waitForEvent('crash');
  await page.goto('chrome://kill').catch(() => {});
  await crashed;
  await page.close();
}

async function decidedIn(page: Page): Promise<number> {
  return Number.parseInt(await page.locator('.document-bar .tally').innerText(), 10);
}

test.describe('a long document', () => {
  const names = Array.from({ length: (KILLS + 1) * (MOST_IN_A_BURST + 1) }, (_, i) => `[N${i}]`);
  const roll = marked('Roll', names.join(' '));
  test.use({ project: { documents: [roll] }, viewport: { width: 900, height: 320 } });

  test(`a tab killed ${KILLS} times in the middle of edits keeps all that it called saved`, async ({
    visit: { page: first },
    context,
    host,
  }) => {
    test.slow();
    // NIL needs no linker, and starting one fifty times would take most of the test's time.
    host.fault = (path, response) =>
      /\/main-.*\.js$/.test(path) && !!response.setHeader('content-type', 'text/javascript').end();
    await first.close();
    let saved = 0;
    for (let round = 0; round < KILLS; round++) {
      const visit = new Visit(await context.newPage());
      await visit.open();
      const found = await decidedIn(visit.page);
      expect(found).toBeGreaterThanOrEqual(saved);
      await visit.press('0');
      await visit.saved();
      saved = found + 1;
      await startBurst(visit.page, round % 10);
      await kill(visit.page);
    }

    host.fault = undefined;
    const visit = new Visit(await context.newPage());
    await visit.open();
    const { projects } = await visit.backedUp();
    const [{ text, mentions }] = projects[0].documents;
    const decided = mentions.filter(({ decision }) => decision);
    expect(text).toBe(roll.text);
    expect(mentions).toMatchObject(roll.mentions ?? []);
    expect(decided.length).toBeGreaterThanOrEqual(saved);
    // They were made in reading order, so a gap would be a lost write.
    expect(decided).toEqual(mentions.slice(0, decided.length));
  });
});

test('two tabs on one document lose neither’s decisions', async ({ visit: one, context }) => {
  await one.open();
  await one.saved();
  const other = new Visit(await context.newPage());
  await other.open();

  await test.step('each sees the other’s', async () => {
    await one.decide('Norway', '0');
    await other.expectState('Norway', 'nil');
    await other.press('z');
    await one.expectState('Norway', 'suggested');
  });

  /** Each tab decides a mention before it can hear of the other's decision. */
  async function atOnce(...moves: [Visit, string, string][]): Promise<void> {
    const gate = await one.page.evaluateHandle(
      () =>
        new Promise<{ open: boolean }>((resolve) => {
          const state = { open: false };
          const opening = indexedDB.open('referent:/:workspace');
          opening.onsuccess = () => {
            const store = opening.result.transaction('heads', 'readwrite').objectStore('heads');
            const keepBusy = () => state.open || store.count().addEventListener('success', keepBusy);
            keepBusy();
            resolve(state);
          };
        }),
    );
    for (const [visit, words, key] of moves) await visit.decide(words, key);
    await gate.evaluate((state) => Object.assign(state, { open: true }));
    await Promise.all([one.saved(), other.saved()]);
  }

  await test.step('different mentions at once are merged', async () => {
    await atOnce([one, 'Norway', '0'], [other, 'Iceland', 'u']);
    for (const visit of [one, other]) {
      await visit.expectState('Norway', 'nil');
      await visit.expectState('Iceland', 'unsure');
    }
  });

  await test.step('one mention at once leaves a copy, and says so', async () => {
    await atOnce([one, RARE, '0'], [other, RARE, 'u']);
    await expect(other.notice('Another tab changed the same document')).toBeVisible();
    await expect(one.documents).toHaveCount(2);
    const { projects } = await one.backedUp();
    const verdicts = projects[0].documents.map(({ mentions }) => mentions.map((m) => m.decision?.verdict));
    expect(verdicts.sort()).toEqual([
      ['nil', 'unsure', 'nil'],
      ['nil', 'unsure', 'unsure'],
    ]);
  });
});
