import { readFile } from 'node:fs/promises';
import AxeBuilder from '@axe-core/playwright';
import { expect, type Locator } from '@playwright/test';
import { openLinker } from '../../cli/open-linker.ts';
import type { Engine } from '../../src/linker/linker.ts';
import type { Span } from '../../src/text/span.ts';
import { PARTS } from '../host.ts';
import { Workbench } from '../workbench/page.ts';

let opening: Promise<Engine> | undefined;

/** The engine in Node, to hold the page's numbers against. */
export function engine(): Promise<Engine> {
  opening ??= openLinker({ pack: [PARTS.pack], backend: 'wasm' });
  return opening;
}

/** A text and its spans, from a text with its mentions in square brackets. */
export function marked(bracketed: string): { text: string; mentions: Span[] } {
  const mentions = Array.from(bracketed.matchAll(/\[(.*?)\]/g), ({ index, 1: name }, i) => ({
    start: index - 2 * i,
    end: index - 2 * i + name.length,
  }));
  return { text: bracketed.replace(/[[\]]/g, ''), mentions };
}

export function jsonLines(name: string, records: readonly object[]) {
  const buffer = Buffer.from(records.map((record) => JSON.stringify(record)).join('\n'));
  return { name, mimeType: 'application/jsonl', buffer };
}

/** The numbers that some elements carry in one of their data attributes. */
export function numbers(elements: Locator, name: string): Promise<number[]> {
  return elements.evaluateAll((all, key) => all.map((one) => Number(one.dataset[key])), name);
}

export function expectClose(drawn: readonly number[], real: readonly number[]): void {
  expect(real.length).toBeGreaterThan(0);
  expect(drawn).toEqual(real.map((value) => expect.closeTo(value, 4)));
}

export class Explainer extends Workbench {
  readonly panel = this.page.locator('.explain');

  /** Opens the models' views on a text whose spans are given. */
  async explain(document: { text: string; mentions: Span[] }): Promise<void> {
    await this.open();
    await this.import([{ id: 'text', ...document }]);
    await expect(this.title).toHaveText('text');
    await this.page.getByRole('button', { name: 'Explain' }).click();
    await this.settled();
  }

  async settled(): Promise<void> {
    await expect(this.panel).toHaveAttribute('aria-busy', 'false');
  }

  async tab(name: string): Promise<void> {
    await this.panel.getByRole('radio', { name, exact: true }).check();
    await this.settled();
  }

  async downloaded(button: Locator): Promise<Buffer> {
    const [download] = await Promise.all([this.page.waitForEvent('download'), button.click()]);
    return readFile(await download.path());
  }

  async expectAccessible(part: string): Promise<void> {
    const { violations } = await new AxeBuilder({ page: this.page }).include(part).analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  }
}
