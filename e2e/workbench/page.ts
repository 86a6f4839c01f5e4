import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import type { DocumentRecord } from '../../src/formats/document.ts';
import type { Settings } from '../../src/ui/state/settings.ts';

/** The page, as the tests and benchmarks drive it. */
export class Workbench {
  readonly page: Page;
  readonly text: Locator;
  readonly mentions: Locator;
  readonly selected: Locator;
  readonly inspector: Locator;
  /** Their titles, NIL aside. */
  readonly candidates: Locator;
  readonly dialog: Locator;
  readonly title: Locator;
  readonly documents: Locator;

  constructor(page: Page) {
    this.page = page;
    this.text = page.getByRole('textbox', { name: 'Document text' });
    this.mentions = this.text.locator('.mention');
    this.selected = this.text.locator('.mention.selected');
    this.inspector = page.getByRole('complementary', { name: 'Selected mention' });
    this.candidates = this.inspector.locator('button:not([aria-keyshortcuts="0"]) > .candidate-title');
    this.dialog = page.getByRole('dialog');
    this.title = page.locator('.document-bar h1');
    this.documents = page.getByRole('listbox', { name: 'Documents' }).getByRole('option');
  }

  /** `settings` are those of a first visit. Later changes to them outlive a reload. */
  async open(url = '/', settings: Partial<Settings> = {}): Promise<void> {
    await this.page.addInitScript((json) => {
      if (location.protocol === 'about:') return;
      const key = `referent:${new URL('.', location.href).pathname}:workbench`;
      if (!localStorage.getItem(key)) localStorage.setItem(key, json);
    }, JSON.stringify(settings));
    await this.page.goto(url);
    await expect(this.page.locator('.annotate')).toBeVisible();
  }

  /** Pastes a text on the page, which opens it as a new document. */
  async paste(text: string): Promise<void> {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, text);
    await expect(this.text).toContainText(text.trim().split(/\s/)[0]);
  }

  /** Imports records, by way of a JSON Lines file, as a new project. */
  async import(records: readonly object[]): Promise<void> {
    // Given a buffer in place of a path, Playwright would hold up the page while it decodes it there.
    const folder = await mkdtemp(join(tmpdir(), 'referent-'));
    const file = join(folder, 'texts.jsonl');
    await writeFile(file, records.map((record) => JSON.stringify(record)).join('\n'));
    await this.page.getByRole('button', { name: 'Import', exact: true }).click();
    await this.dialog.locator('input[type=file]').first().setInputFiles(file);
    await this.dialog.getByRole('button', { name: 'Import as a new project' }).click();
    await this.dialog.waitFor({ state: 'hidden' });
    await rm(folder, { recursive: true });
  }

  mention(words: string, nth = 0): Locator {
    return this.mentions.getByText(words, { exact: true }).nth(nth);
  }

  /** Drags the mouse over some words of the text, which marks them. */
  async select(words: string, nth = 0): Promise<void> {
    const [from, to] = await this.text.evaluate(
      (root, [sought, skip]) => {
        const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
        const letters: [Node, number][] = [];
        let shown = '';
        for (let node = walker.nextNode(); node; node = walker.nextNode()) {
          for (let i = 0; i < (node as Text).length; i++) letters.push([node, i]);
          shown += node.textContent;
        }
        let at = -1;
        for (let i = 0; i <= skip; i++) at = shown.indexOf(sought, at + 1);
        return [at, at + sought.length - 1].map((index, isLast) => {
          const range = document.createRange();
          const [node, offset] = letters[index];
          range.setStart(node, offset);
          range.setEnd(node, offset + 1);
          const { left, right, top, height } = range.getBoundingClientRect();
          return { x: isLast ? right - 1 : left + 1, y: top + height / 2 };
        });
      },
      [words, nth] as const,
    );
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(to.x, to.y);
    await this.page.mouse.up();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Links the selected mention by search, whatever the models make of it. */
  async linkTo(title: string): Promise<void> {
    await this.press('/');
    await this.page.keyboard.insertText(`https://en.wikipedia.org/wiki/${title}`);
    await this.press('Enter');
    await expect(this.dialog).toBeHidden();
  }

  async chooseBackend(backend: 'wasm' | 'webgpu'): Promise<void> {
    await this.page.getByTitle('Choose where the models run').click();
    await this.page.getByRole('menuitemradio', { name: backend }).click();
    await this.page.locator(`[data-backend=${backend}]`).waitFor({ timeout: 0 });
  }

  /** The open project, as the Export dialog writes it in JSON Lines. */
  async export(): Promise<DocumentRecord[]> {
    await this.page.getByRole('button', { name: 'Export', exact: true }).click();
    const downloading = this.page.waitForEvent('download');
    await this.dialog.getByRole('button', { name: 'Download' }).click();
    const lines = await readFile(await (await downloading).path(), 'utf8');
    return lines
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  }

  async show(view: string): Promise<void> {
    await this.page.getByRole('navigation').getByRole('button', { name: view }).click();
  }

  /** Waits until the engine is up and has nothing left to do for the open document. */
  async linked(): Promise<void> {
    await expect(this.page.locator('[data-backend][data-linking=false]')).toBeAttached();
  }

  async saved(): Promise<void> {
    await expect(this.page.locator('[data-save]')).toHaveAttribute('data-save', 'saved');
  }

  /** Each drawn mention's words and state, such as "Paris: accepted". */
  states(): Promise<string[]> {
    return this.mentions.evaluateAll((all) => all.map((one) => `${one.textContent}: ${one.dataset.state}`));
  }
}
